"""The square that is each member's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.grid.grid import IN_LINE
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player

if TYPE_CHECKING:
    from barrowdeep.rules.bands.band import Band


def place_in_formation(band: Band, member: Player, head: Player) -> int | None:
    """None where there is no room for the formation."""
    floor, places = head.floor, band.continent.formations[band.formation]
    own, heads = (places[band.members.index(it) % len(places)] for it in (member, head))
    right, ahead = own[0] - heads[0], own[1] - heads[1]
    dx, dy = band.facing
    y, x = divmod(head.cell, floor.grid.width)
    cell = floor.grid.cell_at(x + ahead * dx - right * dy, y + ahead * dy + right * dx)
    if cell and head.sight.view[cell] & IN_LINE and is_safe(floor, cell):
        return cell if floor.actors.get(cell, member) is member else None
    return None


def is_safe(floor: Floor, cell: int) -> bool:
    terrain = floor.terrain_at(cell)
    return terrain.passable and not terrain.effects
