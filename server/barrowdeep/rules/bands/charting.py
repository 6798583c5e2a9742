"""Sight in a place that is remembered only by those who map it."""

from barrowdeep.rules.player import Player
from barrowdeep.rules.sight import Memory, Sight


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
