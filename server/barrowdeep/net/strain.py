"""How often players are shown what they did not ask for, which gives way in a busy server."""

import asyncio
from time import monotonic, thread_time

USUAL_GAP = 0.05
LONGEST_GAP = 0.25
_SAMPLE_SECONDS = 0.25
# Shares of a core, between which the gap goes from one to the other.
_EASY, _HARD = 0.4, 0.8
_SAMPLES_AVERAGED = 4


class Strain:
    def __init__(self) -> None:
        self.bystander_gap = USUAL_GAP
        """The least time between frames that answer no command, so that changes share a frame."""
        self._busy = 0.0

    def note_sample(self, busy: float) -> None:
        """The game has had this share of a core since the last."""
        self._busy += (busy - self._busy) / _SAMPLES_AVERAGED
        strain = min(1, max(0, (self._busy - _EASY) / (_HARD - _EASY)))
        self.bystander_gap = USUAL_GAP + strain * (LONGEST_GAP - USUAL_GAP)

    async def keep_sampling(self) -> None:
        while True:
            began, used = monotonic(), thread_time()
            await asyncio.sleep(_SAMPLE_SECONDS)
            self.note_sample((thread_time() - used) / (monotonic() - began))
