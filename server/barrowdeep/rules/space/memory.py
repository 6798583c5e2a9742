"""What one character remembers of one floor."""

import zlib
from typing import NamedTuple

from barrowdeep.content.items import ItemKind


class Glimpse(NamedTuple):
    """A pile as seen from a distance."""

    kind: ItemKind
    amount: int
    more: int


class Memory:
    """Kept by the floor, so that it lasts no longer than the floor does."""

    __slots__ = ("_terrain", "left_at", "piles", "visits")

    def __init__(self, terrain: bytearray, piles: dict[int, Glimpse] | None = None) -> None:
        self._terrain: bytearray | bytes = terrain
        """Bytes while it is folded."""
        self.piles = piles or {}
        self.visits = 0
        """Since it was read from the database. It changes only during one."""
        self.left_at: float | None = None
        """In the world's seconds. It is not saved: after a restart the count begins again."""

    @property
    def terrain(self) -> bytearray:
        if not isinstance(self._terrain, bytearray):
            self._terrain = bytearray(zlib.decompress(self._terrain))
        return self._terrain

    def fold(self) -> None:
        """Makes it small until it is next read. No sight may be using it."""
        if isinstance(self._terrain, bytearray):
            self._terrain = zlib.compress(self._terrain, 1)
