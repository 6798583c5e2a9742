"""Effects that bring, change or delete monsters. None of them makes or unmakes a boss."""

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import roll
from barrowdeep.grid.grid import SIGHT, SOLID
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.combat import harm
from barrowdeep.rules.effects.body import is_watched
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.monsters.spawning import choose_monster, choose_unique, spawn, spawn_beside
from barrowdeep.rules.player import Player

_SUMMONED_FROM_DEEPER = 2


@handles(fx.Summon)
def summon(effect: fx.Summon, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    depth = floor.depth + _SUMMONED_FROM_DEEPER
    if isinstance(use.user, Monster):
        depth = max(depth, (floor.depth + use.level) // 2)
    came = False
    for _ in range(use.roll(effect.count)):
        choose = choose_unique if effect.uniques else choose_monster
        kind = choose(floor, depth, effect.tag)
        if kind and (monster := spawn_beside(floor, kind, subject.cell)):
            floor.show(Fact.APPEARS, monster)
            came = True
    return came


@handles(fx.Aggravate)
def aggravate(effect: fx.Aggravate, use: Invocation, subject: Actor) -> bool:
    floor = use.floor
    for monster in floor.monsters:
        if floor.grid.distance(subject.cell, monster.cell) <= SIGHT:
            monster.notice = SIGHT
            harm.wake(monster)
    floor.show(Fact.AGGRAVATED, subject)
    return True


def _is_spared(use: Invocation, monster: Monster) -> bool:
    if spared := monster.must_be_fought or use.meddles_with(monster):
        use.floor.show(Fact.UNAFFECTED, monster)
    return spared


@handles(fx.Polymorph, Monster)
def polymorph(effect: fx.Polymorph, use: Invocation, monster: Monster) -> bool:
    floor = use.floor
    if _is_spared(use, monster):
        return False
    kind = choose_monster(floor, floor.depth + _SUMMONED_FROM_DEEPER)
    if not kind or roll(floor.rng, 40) <= monster.level or floor.grid.flags[monster.cell] & SOLID:
        floor.show(Fact.UNAFFECTED, monster)
        return False
    watched = is_watched(monster)
    floor.show(Fact.TRANSFORMED, monster)
    harm.banish(monster)
    spawn(floor, kind, monster.cell, awake=True)
    return watched


@handles(fx.Clone, Monster)
def clone(effect: fx.Clone, use: Invocation, monster: Monster) -> bool:
    if _is_spared(use, monster) or not spawn_beside(use.floor, monster.kind, monster.cell):
        return False
    harm.wake(monster)
    use.floor.show(Fact.BREEDS, monster)
    return is_watched(monster)


@handles(fx.Banish, Monster)
def banish(effect: fx.Banish, use: Invocation, monster: Monster) -> bool:
    if _is_spared(use, monster):
        return False
    watched = is_watched(monster)
    use.floor.show(Fact.VANISHES, monster)
    harm.banish(monster)
    return watched


@handles(fx.Genocide, Player)
def genocide(effect: fx.Genocide, use: Invocation, player: Player) -> bool:
    """Without a symbol, that of the nearest monster."""
    floor = use.floor
    nearest = min(
        floor.monsters, key=lambda other: floor.grid.distance(player.cell, other.cell), default=None
    )
    symbol = use.symbol or (nearest and nearest.kind.glyph)
    for monster in list(floor.monsters):
        if monster.kind.glyph == symbol:
            banish(fx.Banish(), use, monster)
    player.tell(Fact.GENOCIDE)
    return True
