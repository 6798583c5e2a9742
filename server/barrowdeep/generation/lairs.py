"""Where a new floor's monsters start: away from where travellers arrive."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.monsters import MonsterKind
from barrowdeep.generation.arrival import QUIET_RADIUS, landing
from barrowdeep.generation.layout.masks import Mask, grown
from barrowdeep.rules.floor import Floor

_TRIES = 8


class Lairs:
    def __init__(self, floor: Floor, open_cells: NDArray[np.intp]) -> None:
        self._floor = floor
        self._ground = self._mask_of(open_cells)
        self._remote = np.ones_like(self._ground)
        landings = [landing(floor, "up"), landing(floor, "down")]
        if floor.start and "private" in floor.laws:
            # Nobody ever arrives by its way on, so that may be guarded.
            landings = [floor.start]
        for cell in filter(None, landings):
            rows, columns = (
                slice(max(0, at - QUIET_RADIUS), at + QUIET_RADIUS + 1)
                for at in divmod(cell, floor.grid.width)
            )
            self._remote[rows, columns] = False
        if not (self._ground & self._remote).any():
            # Too small a floor to keep anything away.
            self._remote[:] = True
        self._dry_lairs = np.flatnonzero(self._ground & self._remote)

    def _mask_of(self, cells: NDArray[np.intp] | list[int]) -> Mask:
        grid = self._floor.grid
        mask = np.zeros((grid.height, grid.width), np.bool_)
        mask.flat[cells] = True
        return mask

    @cached_property
    def _waterside(self) -> Mask:
        """Water that can be struck at from safe ground."""
        return self._mask_of(self._floor.water_squares) & grown(self._ground)

    @cached_property
    def _wet_lairs(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._waterside & self._remote)

    def is_remote(self, cell: int) -> bool:
        return bool(self._remote.flat[cell])

    def pick(self, kind: MonsterKind, insist: bool = False) -> int | None:
        """A free square. `insist` takes one near a landing rather than none."""
        floor, aquatic = self._floor, "aquatic" in kind.traits
        lairs = self._wet_lairs if aquatic else self._dry_lairs
        for _ in range(_TRIES if len(lairs) else 0):
            if floor.grid.is_free(cell := int(floor.rng.choice(lairs))):
                return cell
        if not insist:
            return None
        anywhere = np.flatnonzero(self._waterside if aquatic else self._ground).tolist()
        return max(filter(floor.grid.is_free, anywhere), key=self.is_remote, default=None)
