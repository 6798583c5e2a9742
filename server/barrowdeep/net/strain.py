"""How often players are shown what they did not ask for, which gives way in a busy server."""

USUAL_GAP = 0.05
LONGEST_GAP = 0.25
_GAP_FOR_LATENESS = 25
_RINGS_AVERAGED = 50


class Strain:
    def __init__(self) -> None:
        self._lateness = 0.0

    def note_ring(self, late: float) -> None:
        """The game's timer rang this many seconds after it was due."""
        # Capped, so that one hiccup is not taken for overload.
        self._lateness += (min(max(0, late), USUAL_GAP) - self._lateness) / _RINGS_AVERAGED

    @property
    def bystander_gap(self) -> float:
        """The least time between frames that answer no command, so that changes share a frame."""
        return min(max(USUAL_GAP, _GAP_FOR_LATENESS * self._lateness), LONGEST_GAP)
