"""Changing terrain in a shared world, without burying or robbing anyone."""

from copy import copy

from barrowdeep.content.places import Terrain
from barrowdeep.grid.grid import DOOR
from barrowdeep.grid.lines import ways_to
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.combat.elements import is_spared
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.player import Player


def is_alterable(floor: Floor, cell: int) -> bool:
    terrain = floor.terrain_at(cell)
    if terrain.passable:
        return not (terrain.stairs or terrain.shop or terrain.healing)
    return bool(terrain.hardness or terrain.opens_to)


def _ways_to_stairs(floor: Floor) -> dict[int, int]:
    """Through secret doors too, which the real grid shows as wall."""
    grid = copy(floor.grid)
    grid.flags = grid.flags.copy()
    for cell, terrain in floor.hidden.items():
        grid.flags[cell] |= DOOR * bool(terrain.opens_to)
    return ways_to(grid, floor.cells_where(lambda terrain: terrain.stairs))


def blockable(floor: Floor, cells: list[int], by: Actor | None) -> list[int]:
    """Those that may be walled up or trapped.

    Not players' squares; and not the way to the stairs from any other player, from what another
    player has left lying, or from an artifact.
    """
    kept = {player.cell for player in floor.players}
    needy = [player.cell for player in floor.players if player is not by and isinstance(by, Player)]
    needy += [
        cell
        for cell, pile in floor.piles.items()
        if is_spared(floor, pile, by) or any(item.artifact for item in pile.items)
    ]
    if needy:
        next_step = _ways_to_stairs(floor)
        for cell in needy:
            kept.update(floor.grid.box(cell, 1))
            while next_step.get(cell, cell) != cell:
                cell = next_step[cell]
                kept.add(cell)
    return [cell for cell in cells if cell not in kept and is_alterable(floor, cell)]


def bury(floor: Floor, cells: list[int], terrain_id: str) -> None:
    """Lays terrain over squares that `blockable` has passed. What lay there is lost."""
    for cell in cells:
        if pile := floor.piles.get(cell):
            for item in pile.items:
                custody.destroy(item, pile)
    floor.set_terrain(cells, terrain_id)


def clear(floor: Floor, cell: int) -> Terrain:
    """Digs or melts out one square, and returns what it was."""
    terrain = floor.terrain_at(cell)
    floor.set_terrain([cell], floor.theme.ground)
    if terrain.treasure:
        loot.place_gold(floor, cell, floor.depth)
    return terrain
