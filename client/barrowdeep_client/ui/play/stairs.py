"""The two stair keys. Every way ends on the way back, so a held key must not undo the trip."""

from functools import partial
from time import monotonic

from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.entrances import Entrances
from barrowdeep_client.ui.play.prompts import Confirmation
from barrowdeep_client.ui.play.surroundings import walk_to
from barrowdeep_protocol.commands import Drift, TakeStairs
from barrowdeep_protocol.frames import FloorView

HELD_SECONDS = 0.7
"""Just over the longest that keyboards usually wait before they repeat a key."""


class StairKeys:
    def __init__(self, ui: Ui, entrances: Entrances) -> None:
        self._ui, self._entrances = ui, entrances
        self._up = False
        self._held_until = 0.0
        self._pressed_on: FloorView | None = None

    def press(self, *, up: bool) -> None:
        state, now = self._ui.state, monotonic()
        if up != self._up or now >= self._held_until:
            self._pressed_on = state.floor
        self._up, self._held_until = up, now + HELD_SECONDS

        other_way, other_action = ("down", "descend") if up else ("up", "ascend")
        if state.on_surface:
            # Either key serves here, so only its timing shows that it is still held.
            if state.floor is self._pressed_on:
                self._enter()
        elif state.ghost:
            if state.floor is self._pressed_on:
                self._ui.act(Drift(onward=not up))
        elif state.terrain_at(state.at).feature == other_way and not state.queue:
            self._ui.log.add(
                f"These stairs go {other_way}: press {key_for(other_action)}.", "notice"
            )
        elif state.floor is self._pressed_on and (stairs := self._stairs_elsewhere(up)):
            walk_to(self._ui, stairs)
        else:
            self._enter()

    def _stairs_elsewhere(self, up: bool) -> int | None:
        """The nearest known, unless they are underfoot, or steps on their way may end there."""
        state, way = self._ui.state, "up" if up else "down"
        if state.queue or not self._ui.session.settled or (state.band and state.band.battlefield):
            return None
        known = (cell for cell in state.landmarks() if state.terrain_at(cell).feature == way)
        return None if (nearest := next(known, None)) == state.at else nearest

    def release(self) -> None:
        """Another key has been pressed."""
        self._held_until = 0.0

    def _enter(self) -> None:
        ui, state = self._ui, self._ui.state
        caution, enter = self._entrances.caution_at(state.at), partial(ui.act, TakeStairs())
        if caution:
            ui.open(Confirmation(ui, f"Enter {caution.place}?", caution.warning, "Go in", enter))
        elif (ui.session.settled and not state.queue) or not self._caution_is_near():
            enter()

    def _caution_is_near(self) -> bool:
        """Steps that are still on their way may end on an entrance not yet warned of."""
        state = self._ui.state
        ways = [*state.sites, *(state.landmarks() if state.on_surface else ())]
        return any(state.distance(c) <= 3 and self._entrances.caution_at(c) for c in ways)
