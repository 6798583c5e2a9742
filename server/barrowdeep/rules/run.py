"""One try at a mode that is a game of its own."""

import msgspec

from barrowdeep.rules.timing.clock import TURN


class Run(msgspec.Struct):
    """Saved as it is, so add fields only with defaults."""

    seed: int
    """Decides the hero, the looks of items and every floor."""
    day: str | None = None
    """The date whose seed it has, if it is a daily run."""
    turns: int = 0
    """At normal speed, as the floors' clocks count them."""
    before_floor: int = 0

    def count_to(self, tick: int) -> None:
        self.turns = self.before_floor + tick // TURN
