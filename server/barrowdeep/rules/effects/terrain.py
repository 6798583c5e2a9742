"""Effects that build, break and trap the floor."""

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import Dice, one_in
from barrowdeep.grid.grid import SOLID
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.effects.carriers import course, foes_on
from barrowdeep.rules.effects.creatures import banish
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.reshaping import blockable, bury, clear, is_alterable
from barrowdeep.rules.space.squares import random_square


def _check_footing(effect: fx.Lay, use: Invocation, player: Player) -> None:
    # A hidden trap is no reason to refuse: that would give it away.
    if not (effect.around or use.floor.is_plain(player.cell) or player.cell in use.floor.hidden):
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.Lay, check=_check_footing)
def lay(effect: fx.Lay, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    cells = [subject.cell]
    if effect.around:
        cells = [
            cell
            for cell in floor.grid.box(subject.cell, 1)
            if floor.grid.is_free(cell) and cell not in floor.piles
        ]
    terrain = floor.content.terrain.get(effect.terrain or "")
    if not terrain or not terrain.passable or terrain.effects:
        cells = blockable(floor, cells, use.user)
    cells = [cell for cell in cells if floor.is_plain(cell)]
    if terrain:
        floor.set_terrain(cells, terrain.id)
    else:
        traps = floor.content.traps_at(floor.theme.land, floor.depth)
        for cell in cells if traps else ():
            trap = floor.rng.choice(traps)
            if isinstance(use.user, Player):
                # In the open, so that no player can leave a snare for another.
                floor.set_terrain([cell], trap.id)
            else:
                floor.hide(cell, trap)
    if cells:
        floor.show(Fact.GROUND_CHANGED, subject)
    return bool(cells)


def _crush(use: Invocation, cells: list[int], amount: Dice) -> None:
    for monster in [use.floor.actors.get(cell) for cell in cells]:
        if (
            isinstance(monster, Monster)
            and monster is not use.user
            and "passes_walls" not in monster.traits
        ):
            rooted = "never_moves" in monster.traits and not monster.must_be_fought
            use.floor.show(Fact.HURT, monster)
            hurt(monster, monster.hp + 1 if rooted else use.roll(amount), use.user, use.cause)


@handles(fx.BuildWall)
def build_wall(effect: fx.BuildWall, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    cells = [cell for cell in course(use, subject) if not floor.grid.flags[cell] & SOLID]
    cells = blockable(floor, cells, use.user)
    bury(floor, cells, effect.terrain)
    _crush(use, cells, effect.amount)
    return bool(cells)


@handles(fx.StoneToMud)
def stone_to_mud(effect: fx.StoneToMud, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    cells = course(use, subject)
    for foe in foes_on(use, cells):
        if strike(foe, use.roll(effect.amount), "stone_to_mud", use.user, use.cause):
            return True
    if not (cells and floor.grid.flags[cells[-1]] & SOLID and is_alterable(floor, cells[-1])):
        return False
    wall = cells[-1]
    if watched := isinstance(subject, Player) and subject.sight.sees_cell(wall):
        floor.show(Fact.WALL_MELTS, subject, text=floor.terrain_at(wall).name)
    clear(floor, wall)
    return watched


@handles(fx.ClearWay)
def clear_way(effect: fx.ClearWay, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    changed = False
    for cell in floor.grid.disc(subject.cell, effect.radius):
        terrain = floor.hidden.get(cell) or floor.terrain_at(cell)
        if terrain.trap or terrain.opens_to or terrain.closes_to:
            floor.set_terrain([cell], floor.theme.ground)
            changed = True
        pile = floor.pile_at(cell)
        for chest in pile.items:
            if chest.lock or chest.trap:
                custody.alter(chest, pile, lock=0, trap=None, identified=True)
                changed = True
    if changed:
        floor.show(Fact.GROUND_CHANGED, subject)
    return changed


@handles(fx.Earthquake)
def earthquake(effect: fx.Earthquake, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    shaken = [
        cell
        for cell in floor.grid.box(subject.cell, effect.radius)
        if cell != subject.cell and one_in(floor.rng, 8)
    ]
    shaken = blockable(floor, shaken, use.user)
    walls = [cell for cell in shaken if floor.grid.flags[cell] & SOLID]
    floor.show(Fact.QUAKE, subject)
    bury(floor, [cell for cell in shaken if cell not in walls], floor.theme.wall)
    floor.set_terrain(walls, floor.theme.ground)
    _crush(use, shaken, effect.amount)
    return True


@handles(fx.Destruction)
def destruction(effect: fx.Destruction, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    area = floor.grid.disc(subject.cell, effect.radius)
    floor.show(Fact.QUAKE, subject)
    for monster in [floor.actors.get(cell) for cell in area]:
        if not isinstance(monster, Monster) or monster is use.user:
            continue
        if not monster.must_be_fought:
            banish(fx.Banish(), use, monster)
        elif refuge := random_square(floor, subject.cell, floor.grid.width):
            floor.show(Fact.TELEPORTED, monster)
            floor.move(monster, refuge)
    ruined = [cell for cell in blockable(floor, area, use.user) if cell not in floor.actors]
    # A little under half rock, so that what is left can usually be walked through.
    rock = {cell for cell in ruined if floor.rng.random() < 0.4}
    bury(floor, sorted(rock), floor.theme.wall)
    bury(floor, [cell for cell in ruined if cell not in rock], floor.theme.ground)
    floor.set_light(area, False)
    return True
