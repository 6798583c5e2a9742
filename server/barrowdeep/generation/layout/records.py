"""A finished layout. A cell is y * width + x, and the arrays are flat."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.places import Pit, Vault

Loot = Literal["gold", "plain", "good", "great"]


@dataclass(frozen=True, slots=True)
class Spot:
    """A square that calls for a monster, for loot, or for both."""

    cell: int
    deeper: int | None = None
    """How many floors deeper its monster comes from. None for no monster."""
    tag: str | None = None
    loot: Loot | None = None


@dataclass(eq=False, kw_only=True)
class Layout:
    width: int
    height: int
    terrain: NDArray[np.uint8]
    """Numbers from `Content.terrain_number`, as the squares appear."""
    lit: NDArray[np.bool_]
    rooms: NDArray[np.uint8]
    """The number of the room that a square or wall belongs to, or 0."""
    hidden: dict[int, str]
    """The real terrain of secret doors, illusory walls and hidden traps."""
    locks: dict[int, int]
    """How hard a closed door's lock is, or if negative how badly the door is stuck."""
    open_cells: NDArray[np.intp]
    """Harmless ground, with nothing harmful, hidden or barred between it and any stairs."""
    spots: list[Spot]
    vault: Vault | None
    pit: Pit | None
    enclosed: set[int]
    """The vault and the pit, walls included. Teleports never land here."""
