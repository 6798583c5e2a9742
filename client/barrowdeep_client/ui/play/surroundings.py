"""Lists of what is in view, and of where one can walk to."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import action_of, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.cursor import Look, actor_notes
from barrowdeep_client.ui.rows import Row, icon, key_hints, text
from barrowdeep_client.ui.wording import bearing, sentence_case
from barrowdeep_protocol.commands import GoTo


def walk_to(ui: Ui, cell: int) -> None:
    ui.act(GoTo(ui.state.xy(cell)))


class Destinations(Menu):
    title = "Walk to where?"
    when_empty = "You have found no stairs or shops here yet."
    width = 54

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._floor = self.state.floor
        self._landmarks = self.state.landmarks()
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
