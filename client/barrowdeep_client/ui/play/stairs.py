"""The two stair keys. Every way ends on the way back, so a held key must not undo the trip."""

from time import monotonic

from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Ui
from barrowdeep_protocol.commands import TakeStairs
from barrowdeep_protocol.frames import FloorView

HELD_SECONDS = 0.7
"""Just over the longest that keyboards usually wait before they repeat a key."""


class StairKeys:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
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
                self._ui.act(TakeStairs())
        elif state.terrain_at(state.at).feature == other_way and not state.queue:
            self._ui.log.add(
                f"These stairs go {other_way}: press {key_for(other_action)}.", "notice"
            )
        else:
            self._ui.act(TakeStairs())

    def release(self) -> None:
        """Another key has been pressed."""
        self._held_until = 0.0
