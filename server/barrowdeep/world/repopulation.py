"""A depth takes time to fill again, so that going up and down stairs for new floors never pays."""

from collections.abc import Sequence
from math import inf

from barrowdeep.content.places import Dungeon
from barrowdeep.rules.player import Player


class Repopulation:
    """Counted for each character, or a busy depth would always be bare. It is not saved."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._left_at: dict[tuple[str, int], dict[int, float]] = {}

    def note_leaving(self, player: Player, now: float) -> None:
        key = (player.floor.place.id, player.floor.depth)
        earlier = self._left_at.get(key, {})
        lately = {who: then for who, then in earlier.items() if now - then < self._seconds}
        self._left_at[key] = lately | {player.id: now}

    def overlook(self, player: Player, dungeon: Dungeon, depth: int) -> None:
        self._left_at.get((dungeon.id, depth), {}).pop(player.id, None)

    def share(self, dungeon: Dungeon, depth: int, arrivals: Sequence[Player], now: float) -> float:
        """Of its usual monsters and treasure, for a floor made now."""
        if "private" in dungeon.laws:
            # A seeded run must find the same floors, however fast it is played.
            return 1
        left_at = self._left_at.get((dungeon.id, depth), {})
        away = max((now - left_at.get(player.id, -inf) for player in arrivals), default=inf)
        return 1 if away >= self._seconds else away / self._seconds
