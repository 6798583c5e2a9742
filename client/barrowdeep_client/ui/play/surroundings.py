"""The floor at a glance: what is in view, where one can walk to, and all of it on one screen."""

from functools import partial

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import action_of, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.cursor import Look, actor_notes
from barrowdeep_client.ui.play.display.map_view import Look as Looks
from barrowdeep_client.ui.play.display.map_view import joined, occupant_looks
from barrowdeep_client.ui.rows import Box, Row, glyph, icon, key_hints, text
from barrowdeep_client.ui.wording import bearing, sentence_case
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.commands import GoTo
from barrowdeep_protocol.frames import Frame

_DESTINATIONS = ("down", "up", "shop", "locker")


def landmarks(state: GameState) -> list[int]:
    """The known stairs, shops and lockers, nearest first."""
    wanted = {i for i, terrain in enumerate(state.terrain) if terrain.feature in _DESTINATIONS}
    found = (cell for cell, value in enumerate(state.cells) if value >> 1 in wanted)
    return sorted(found, key=state.distance)


def walk_to(ui: Ui, cell: int) -> None:
    ui.act(GoTo(ui.state.xy(cell)))


class Destinations(Menu):
    title = "Walk to where?"
    when_empty = "You have found no stairs or shops here yet."
    width = 54

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._floor = self.state.floor
        self._landmarks = landmarks(self.state)
        if self.state.on_surface and not self.state.sites:
            # In a town each place keeps its letter wherever one stands, and has a long name.
            terrain_at = self.state.terrain_at
            self._landmarks.sort(key=lambda cell: (terrain_at(cell).glyph, terrain_at(cell).name))
            self.note_height = 2

    def stale(self) -> bool:
        return self.state.floor is not self._floor

    def entries(self) -> list[Entry]:
        state = self.state
        places = {
            cell: (sentence_case(terrain.name), icon(terrain.glyph, terrain.colour))
            for cell in self._landmarks
            if (terrain := state.terrain_at(cell))
        }
        places |= {c: (s.name, icon(s.glyph, s.colour)) for c, s in state.sites.items()}
        for member in state.party.members if state.party else ():
            if member.cell is not None:
                places[member.cell] = member.name, text("@", theme.ALLY) + text(" ")
        nearest: dict[str, Entry] = {}
        for cell, (name, symbol) in places.items():
            label, where = symbol + text(name), text(bearing(state, cell))
            walk = partial(walk_to, self.ui, cell)
            nearest.setdefault(name, Entry(name, label, walk, where, note=name))
        return list(nearest.values())

    def press(self, key: str) -> None:
        way = {"ascend": "up", "descend": "down"}.get(action_of(key) or "")
        stairs = [c for c in self._landmarks if way and self.state.terrain_at(c).feature == way]
        if stairs and self._stairs_are_alike:
            walk_to(self.ui, stairs[0])
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        stairs = [(f"{key_for('ascend')} {key_for('descend')}", "nearest stairs")]
        offered = self._stairs_are_alike and not self.state.solo
        return key_hints(("letter", "walk there"), *stairs * offered, ("Esc", "back"))

    @property
    def _stairs_are_alike(self) -> bool:
        """In a town the nearest may lead into a dungeon far beyond a novice."""
        return not self.state.on_surface


class InView(Menu):
    title = "In view"
    when_empty = "No monster, player or item is in view."

    def entries(self) -> list[Entry]:
        ui, state = self.ui, self.state
        actors = sorted(state.actors.values(), key=lambda actor: state.distance(actor.cell))
        piles = [state.piles[c] for c in sorted(state.piles, key=state.distance)]
        return [
            *(
                Entry(
                    actor.id,
                    icon(actor.glyph, actor.colour)
                    + text(sentence_case(actor.name))
                    + text(f" ({actor_notes(actor)})", theme.MUTED),
                    partial(self._look_at, actor.cell),
                    text(bearing(state, actor.cell)),
                )
                for actor in actors
            ),
            *(
                Entry(
                    ("pile", pile.cell),
                    icon(pile.glyph, pile.colour)
                    + text(pile.name + f" and {pile.more} more" * bool(pile.more)),
                    partial(walk_to, ui, pile.cell),
                    text(bearing(state, pile.cell)),
                )
                for pile in piles
                if state.in_view(pile.cell)
            ),
        ]

    def hint(self, width: int) -> Row:
        return key_hints(("letter", "look at a monster, walk to an item"), ("Esc", "close"))

    def _look_at(self, cell: int) -> None:
        self.close()
        self.ui.open(Look(self.ui, cell))


class Overview(Mode):
    """All that is known of the floor, shrunk. Of the squares in a spot, the most telling shows."""

    covers_log = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._drawn: tuple[tuple[int, int], list[Row]] | None = None

    def receive(self, message: ServerMessage) -> None:
        if isinstance(message, Frame):
            self._drawn = None

    def press(self, key: str) -> None:
        if key in ("escape", "enter") or action_of(key) == "overview":
            self.close()

    def box(self, width: int, height: int) -> Box:
        size = min(width, max(20, self.state.width)), min(height, self.state.height)
        if self._drawn is None or self._drawn[0] != size:
            self._drawn = size, self._draw(*size)
        return Box("This floor", size[0], self._drawn[1])

    def hint(self, width: int) -> Row:
        return key_hints(("Esc", "close"))

    def _draw(self, width: int, height: int) -> list[Row]:
        state = self.state
        ranked: list[tuple[int, Looks]] = [
            (
                3 if each.feature in _DESTINATIONS else 2 if each.passable else 1,
                (glyph(each.glyph), theme.ink(each.colour)),
            )
            for each in state.terrain
        ]
        marks = [
            (cell, ranked[value >> 1])
            for cell, value in enumerate(state.cells)
            if 0 < value >> 1 < len(ranked)
        ]
        marks += [
            (cell, (5 if cell == state.at else 2 if cell in state.piles else 4, look))
            for cell, look in occupant_looks(state).items()
        ]
        blank: tuple[int, Looks] = 0, (" ", theme.PLAIN)
        spots: dict[tuple[int, int], tuple[int, Looks]] = {}
        # Only the part that is known, so that a floor half explored is shrunk half as much.
        xs, ys = zip(*(state.xy(cell) for cell, _ in marks), strict=True)
        left, top = min(xs), min(ys)
        across, down = max(xs) - left + 1, max(ys) - top + 1
        columns, lines = min(width, across), min(height, down)
        for x, y, (_, mark) in zip(xs, ys, marks, strict=True):
            spot = (
                (width - columns) // 2 + (x - left) * columns // across,
                (height - lines) // 2 + (y - top) * lines // down,
            )
            if mark[0] >= spots.get(spot, blank)[0]:
                spots[spot] = mark
        return [joined([spots.get((x, y), blank)[1] for x in range(width)]) for y in range(height)]
