"""A band's one map, which is its leader's."""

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

    def _report(self, changes: list[int]) -> None:
        band, charted = self.player.band, self.charted
        for index in range(0, len(changes), 2):
            cell = changes[index]
            if band and band.mapping:
                charted[cell] = 1
            elif not (charted[cell] or changes[index + 1] & 1):
                self.memory.terrain[cell] = changes[index + 1] = 0
        super()._report(changes)


class CompanionSight(Sight):
    """While its owner is in hand, adds what it sees to the leader's map."""

    def __init__(self, companion: Player) -> None:
        super().__init__(companion, Memory(bytearray(companion.floor.grid.size)))

    def _report(self, changes: list[int]) -> None:
        companion = self.player
        if companion.band and companion is companion.band.in_hand:
            seen = [cell for cell in changes[::2] if self.view[cell] & SEEN]
            # What is beside it may have been in view since before it came to hand.
            companion.leader.sight.learn([*seen, *self.floor.grid.box(companion.cell, 1)])
