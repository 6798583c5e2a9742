"""A cursor on the map, to look with or to aim."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import action_of, direction_of, key_for
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.reading.pages import ask_about_monster
from barrowdeep_client.ui.rows import Row, icon, key_hints, spread, text, wrap
from barrowdeep_client.ui.wording import sentence_case
from barrowdeep_protocol.commands import Aim, GoTo
from barrowdeep_protocol.common import Direction
from barrowdeep_protocol.frames import ActorView, PileView


class Landmark(NamedTuple):
    """Stairs, a shop door, or a site on the overland."""

    cell: int


Subject = ActorView | PileView | Landmark
_CYCLE = {"tab": 1, " ": 1, "shift+tab": -1}
_HEALTH = {10: "unhurt", 7: "hurt", 4: "wounded", 2: "badly wounded"}


class MapCursor(Mode, ABC):
    """It rests on a square, or stays with an actor as that moves."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._floor = self.state.floor
        self._cell = self.state.at
        self._following: int | None = None

    @abstractmethod
    def subjects(self) -> list[Subject]:
        """What Tab visits, in order."""

    def stale(self) -> bool:
        return self.state.floor is not self._floor

    def cursor(self) -> int:
        if self._following in self.state.actors:
            self._cell = self.state.actors[self._following].cell
        return self._cell

    def caption(self, width: int) -> list[Row]:
        state, cell = self.state, self.cursor()
        subject = state.actor_at(cell) or state.piles.get(cell) or state.sites.get(cell)
        lead = icon(subject.glyph, subject.colour) if subject else None
        return wrap(describe(state, cell), width, theme.STRONG, lead)

    def press(self, key: str) -> None:
        if key in _CYCLE:
            self._cycle(_CYCLE[key])
        elif direction := direction_of(key):
            self._step(direction)
        else:
            super().press(key)

    def click(self, cell: int, *, primary: bool) -> None:
        actor = self.state.actor_at(cell)
        self._cell, self._following = cell, actor.id if actor else None

    def _step(self, direction: Direction) -> None:
        cell = self.state.neighbour(self.cursor(), direction)
        if cell is not None:
            self._cell, self._following = cell, None

    def _cycle(self, step: int) -> None:
        subjects = self.subjects()
        cells = [subject.cell for subject in subjects]
        if subjects:
            here = self.cursor()
            subject = subjects[(cells.index(here) + step) % len(cells) if here in cells else 0]
            self._cell = subject.cell
            self._following = subject.id if isinstance(subject, ActorView) else None

    def _distance(self, subject: Subject) -> tuple[int, int]:
        (x, y), (from_x, from_y) = self.state.xy(subject.cell), self.state.xy(self.state.at)
        across, down = abs(x - from_x), abs(y - from_y)
        return max(across, down), min(across, down)


class Look(MapCursor):
    def __init__(self, ui: Ui, cell: int | None = None) -> None:
        super().__init__(ui)
        if cell is None:
            self._cycle(1)
        else:
            self.click(cell, primary=False)

    def subjects(self) -> list[Subject]:
        state = self.state
        covered = {state.at, *(actor.cell for actor in state.actors.values())}
        piles = [pile for cell, pile in state.piles.items() if cell not in covered]
        landmarks = [
            Landmark(cell)
            for cell in sorted({*state.sites, *state.landmarks()})
            if cell not in covered and cell not in state.piles
        ]
        return [
            *sorted(state.actors.values(), key=self._distance),
            *sorted(piles, key=self._distance),
            *sorted(landmarks, key=self._distance),
        ]

    def press(self, key: str) -> None:
        if key in ("enter", "?") and (kind := self._kind()):
            ask_about_monster(self.ui, kind)
        elif action_of(key) == "look":
            self.close()
        elif action_of(key) == "go_to" and 0 <= self.cursor() < len(self.state.cells):
            self.ui.act(GoTo(self.state.xy(self.cursor())))
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        recall = (
            [("Enter", "what you know of it")] if self._kind() else [(key_for("go_to"), "go there")]
        )
        keys = key_hints(("Tab", "next"), ("direction", "move"), *recall, ("Esc", "done"))
        return spread(text("Looking", theme.HEADING), keys, width)

    def _kind(self) -> str | None:
        actor = self.state.actor_at(self.cursor())
        return actor.kind if actor else None


class Targeting(MapCursor):
    def __init__(self, ui: Ui, verb: str, answer: Callable[[Aim], None]) -> None:
        super().__init__(ui)
        self._verb, self._answer = verb, answer
        self._free = False

    def subjects(self) -> list[Subject]:
        enemies: list[Subject] = [a for a in self.state.actors.values() if a.kind is not None]
        # One that is only detected is probably behind a wall, however near.
        return sorted(enemies, key=lambda e: (not self.state.in_view(e.cell), self._distance(e)))

    def cursor(self) -> int:
        if self._following not in self.state.actors and not self._free:
            # The target has died or gone: on to the nearest, not at the square it left.
            nearest = next(iter(self.subjects()), None)
            self._following = nearest.id if isinstance(nearest, ActorView) else None
            self._cell = self.state.at
        return super().cursor()

    def caption(self, width: int) -> list[Row]:
        if self.cursor() == self.state.at and not self._free:
            return wrap("No enemy is in view. Choose a direction.", width, theme.STRONG)
        return super().caption(width)

    def press(self, key: str) -> None:
        direction = direction_of(key)
        if direction and not self._free:
            self._answer(direction)
        elif key == "escape":
            # Not back to the list it came from, where the next step would cast or use something.
            self.ui.back_to_map()
        elif key == "*":
            self._cell, self._free = self.cursor(), not self._free
        elif key == "enter" or action_of(key) in ("fire", "throw", "wait"):
            if self.cursor() != self.state.at:
                self._answer(self.state.xy(self.cursor()))
        else:
            super().press(key)

    def click(self, cell: int, *, primary: bool) -> None:
        if primary and cell != self.state.at:
            self._answer(self.state.xy(cell))

    def hint(self, width: int) -> Row:
        keys = [("Enter", "there"), ("Tab", "next")] if self.cursor() != self.state.at else []
        if self._free:
            keys += [("direction", "move"), ("*", "lock on")]
        else:
            keys += [("direction", "that way"), ("*", "cursor")]
        return spread(text(self._verb, theme.HEADING), key_hints(*keys, ("Esc", "cancel")), width)


def actor_notes(actor: ActorView) -> str:
    health = next((word for least, word in _HEALTH.items() if actor.health >= least), "dying")
    who = "companion" if actor.companion else "ally" if actor.ally else "player"
    notes = [who] * (actor.kind is None) + ["unique"] * actor.unique
    notes += ["ghost" if actor.ghost else health] + ["unaware of you"] * actor.unaware
    return ", ".join(notes)


def describe(state: GameState, cell: int) -> str:
    parts = []
    if cell == state.at:
        parts.append("you")
    elif actor := state.actor_at(cell):
        parts.append(f"{actor.name} ({actor_notes(actor)})")
    elif state.party:
        parts += [f"{m.name} (ally, out of sight)" for m in state.party.members if m.cell == cell]
    if pile := state.piles.get(cell):
        parts.append(f"{pile.name} and {pile.more} more" if pile.more else pile.name)
    if site := state.sites.get(cell):
        parts.append(f"{site.name} ({'visited' if site.visited else 'not yet visited'})")
    if 0 <= cell < len(state.cells) and state.cells[cell] > 1:
        parts.append(state.terrain_at(cell).name + ("" if state.in_view(cell) else " (remembered)"))
    return sentence_case("; ".join(parts) or "unexplored")
