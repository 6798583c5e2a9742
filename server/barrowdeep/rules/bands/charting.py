"""A band's one map, which is its leader's."""

from collections.abc import Iterable

import numpy as np

from barrowdeep.grid.grid import SEEN
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.memory import Memory
from barrowdeep.rules.space.sight import Sight


class UnchartedSight(Sight):
    """Forgets each square as it leaves view, unless it has been seen while the band was mapping."""

    def __init__(self, player: Player, memory: Memory) -> None:
        super().__init__(player, memory)
        self.charted = bytearray(memory.terrain)

    def chart_what_is_known(self) -> None:
        self.charted[:] = self.memory.terrain

    def let_fade(self, cells: Iterable[int]) -> None:
        """For squares that a companion no longer shows."""
        known = self.memory.terrain
        loose = (it for it in cells if known[it] and not (self.charted[it] or self.view[it] & SEEN))
        self._report([part for cell in loose for part in (cell, 2 * known[cell])])

    def _report(self, changes: list[int]) -> None:
        band, charted = self.player.band, self.charted
        in_hand = band.in_hand.sight.view if band and band.in_hand.present else self.view
        for index in range(0, len(changes), 2):
            cell = changes[index]
            if band and band.mapping:
                charted[cell] = 1
            elif not (charted[cell] or changes[index + 1] & 1 or in_hand[cell] & SEEN):
                self.memory.terrain[cell] = changes[index + 1] = 0
        super()._report(changes)


class CompanionSight(Sight):
    """While its owner is in hand, adds what it sees to the leader's map."""

    def __init__(self, companion: Player) -> None:
        super().__init__(companion, Memory(bytearray(companion.floor.grid.size)))

    def note_change_of_hand(self) -> None:
        self._share(np.flatnonzero(self._view_array & SEEN).tolist())

    def _is_in_hand(self) -> bool:
        return self.player.band is not None and self.player is self.player.band.in_hand

    def _report(self, changes: list[int]) -> None:
        if self._is_in_hand():
            self._share(changes[::2])

    def _share(self, cells: list[int]) -> None:
        leaders = self.player.leader.sight
        if self._is_in_hand():
            leaders.learn([cell for cell in cells if self.view[cell] & SEEN])
        if isinstance(leaders, UnchartedSight):
            leaders.let_fade(cells)
