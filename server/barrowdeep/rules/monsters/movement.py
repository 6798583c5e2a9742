"""How a monster gets to, or away from, a player."""

from functools import cache

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import one_in, roll
from barrowdeep.grid.grid import DOOR, IN_LINE, OCCUPIED, SIGHT, SOLID, Bytes
from barrowdeep.grid.kernels import FLOW_SIDE, UNREACHED
from barrowdeep.grid.routes import first_step
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep_protocol.common import STEPS

_WARD_STRENGTH = 3000
_THROUGH_WALLS = frozenset(("passes_walls", "bores_walls"))


@cache
def _preferred(width: int, dx: int, dy: int) -> tuple[tuple[int, int], ...]:
    """The eight steps, as offsets in the grid and in a flow field, those towards (dx, dy) first."""
    steps = sorted(STEPS.values(), key=lambda step: (dx - step[0]) ** 2 + (dy - step[1]) ** 2)
    return tuple((y * width + x, y * FLOW_SIDE + x) for x, y in steps)


def _steps_towards(
    monster: Monster, player: Player
) -> tuple[int, int, tuple[tuple[int, int], ...]]:
    width = monster.floor.grid.width
    dx = player.cell % width - monster.cell % width
    dy = player.cell // width - monster.cell // width
    return dx, dy, _preferred(width, dx, dy)


def approach(monster: Monster, player: Player) -> None:
    dx, dy, steps = _steps_towards(monster, player)
    cell = monster.cell
    forward = steps[:3]
    if player.sight.view[cell] & IN_LINE or not _THROUGH_WALLS.isdisjoint(monster.traits):
        if enter(monster, cell + steps[0][0]):
            return
        # Each try at a glyph may break it, so no square is tried twice.
        steps, forward = steps[1:], forward[1:]
    field = player.sight.flow()
    here = (SIGHT + 1 - dy) * FLOW_SIDE + SIGHT + 1 - dx
    if (left := field[here]) == UNREACHED:
        for offset, _ in forward:
            if enter(monster, cell + offset):
                return
        return
    for offset, in_field in steps:
        if field[here + in_field] < left and enter(monster, cell + offset):
            return
    # The way is crowded: a step aside lets a pack surround its prey.
    for offset, in_field in forward:
        if field[here + in_field] == left and enter(monster, cell + offset):
            return


@cache
def _open_ways(content: Content) -> Bytes:
    """By terrain number."""
    return np.array([kind.passable or bool(kind.opens_to) for kind in content.palette], np.uint8)


def close_in(monster: Monster, goal: int) -> None:
    """By the shortest way, however long. The relentless push other monsters out of it."""
    floor, grid = monster.floor, monster.floor.grid
    marks = np.zeros(grid.size, np.uint8)
    marks[goal] = 1
    walkable = _open_ways(floor.content)
    cell = first_step(grid.terrain_array, walkable, marks, grid.width, monster.cell, False)
    if "relentless" in monster.traits and isinstance(floor.actors.get(cell), Monster):
        floor.move(monster, cell)
    elif cell >= 0:
        enter(monster, cell)


def flee(monster: Monster, player: Player) -> bool:
    """Says whether there was a way."""
    _, _, steps = _steps_towards(monster, player)
    return any(enter(monster, monster.cell + offset) for offset, _ in steps[:2:-1])


def enter(monster: Monster, cell: int) -> bool:
    """Steps to a square, or spends the move on what bars it. Says whether the move was used."""
    floor = monster.floor
    flags = floor.grid.flags[cell]
    # A ghost cannot be harmed, so it must not be able to hold a corridor.
    if flags & OCCUPIED and not (isinstance(other := floor.actors[cell], Player) and other.ghost):
        return False
    terrain = floor.terrain_at(cell)
    if "aquatic" in monster.traits and not terrain.water:
        return False
    at_home = "levitation" in monster.traits or (
        terrain.native and not terrain.native.isdisjoint(monster.kind.marks)
    )
    if terrain.native and terrain.effects and not at_home:
        return False
    if flags & SOLID and "bores_walls" in monster.traits and (terrain.hardness or flags & DOOR):
        floor.set_terrain([cell], floor.theme.ground)
        floor.reveal_nature(monster, "trait:bores_walls")
    elif flags & SOLID and terrain.crossed_with not in monster.traits:
        if "passes_walls" not in monster.traits or not (terrain.hardness or flags & DOOR):
            return bool(flags & DOOR) and _force_door(monster, cell)
        floor.reveal_nature(monster, "trait:passes_walls")
    elif terrain.ward and not break_ward(monster, cell):
        return False
    floor.move(monster, cell)
    if terrain.slows > 1 and not at_home:
        floor.clock.set(monster.alarm, floor.clock.now + int(terrain.slows * monster.period))
    if "takes_items" in monster.traits and (pile := floor.piles.get(cell)):
        for item in pile.items:
            floor.show(Fact.TAKES_ITEM, monster, item=item)
            floor.reveal_nature(monster, "trait:takes_items")
            custody.move(item, pile, monster.pack)
    return True


def break_ward(monster: Monster, cell: int) -> bool:
    floor = monster.floor
    if roll(floor.rng, _WARD_STRENGTH) >= monster.level:
        return False
    for player in floor.players:
        if player.sight.sees_cell(cell):
            player.tell(Fact.WARD_BREAKS)
    floor.set_terrain([cell], floor.theme.ground)
    return True


def _force_door(monster: Monster, cell: int) -> bool:
    floor = monster.floor
    door, lock = floor.terrain_at(cell), floor.locks.get(cell, 0)
    if "opens_doors" in monster.traits and lock >= 0 and door.opens_to:
        if not lock or roll(floor.rng, 3 * lock) <= 1 + monster.level // 4:
            floor.set_terrain([cell], door.opens_to)
            floor.reveal_nature(monster, "trait:opens_doors")
        return True
    if "bashes_doors" in monster.traits and door.breaks_to:
        if one_in(floor.rng, 2 + 20 * abs(lock) / (monster.hp + 20)):
            floor.set_terrain([cell], door.breaks_to)
            floor.reveal_nature(monster, "trait:bashes_doors")
            for player in floor.players:
                if floor.grid.distance(player.cell, cell) <= SIGHT:
                    player.tell(Fact.DOOR_BURSTS)
        return True
    return False
