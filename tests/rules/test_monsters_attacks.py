"""Every blow and ability in the content does what its effects say."""

from types import SimpleNamespace

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import Blow
from barrowdeep.grid.grid import LIT
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.monsters.attacks import attack, use_ability
from tests.support.fighting import HIGHEST, Loaded, dummy, gap, room, shape, strip, wear
from tests.support.scene import Scene, built_in_content

CONTENT = built_in_content()


def stage(distance, **fields):
    """A hero with something to lose of every sort, a wounded foe, and a sleeper out of reach."""
    scene = Scene(room(25, 15), class_="mage", depth=70)
    hero = shape(scene.hero, level=10, hp=100_000, str=17, int=17, wis=17, dex=17, chr=17)
    wear(scene, "chain_mail", bonus={"ac": 5})
    scene.give("wand_of_light", charges=5)
    monster = dummy(scene, 12 + distance, 7, level=40, **fields)
    monster.hp = 600
    return scene, hero, monster, dummy(scene, 0, 0, asleep=500)


def snapshot(hero, monster, sleeper):
    def body(actor):
        return SimpleNamespace(hp=actor.hp, cell=actor.cell, statuses=set(actor.statuses))

    floor, items = hero.floor, hero.pack.items
    return SimpleNamespace(
        hero=body(hero),
        monster=body(monster),
        stats=dict(hero.stats),
        exp=hero.exp,
        mana=hero.mana,
        gold=hero.gold,
        ac=hero.ac,
        fuel=hero.pack.worn_in("light").fuel,
        charges=sum(item.charges for item in items),
        food=sum(item.count for item in items if item.category.id == "food"),
        loot=[item.kind.id for item in monster.pack.items],
        gap=gap(hero, monster),
        lit=floor.grid.flags[hero.cell] & LIT,
        traps=len(floor.hidden),
        terrain=[floor.terrain_at(cell).id for cell in floor.grid.box(hero.cell, 5)],
        sleep=sleeper.sleep,
        kinds=[other.kind for other in floor.monsters],
    )


def shows(effect, old, new, subject="hero"):
    was, now = getattr(old, subject), getattr(new, subject)
    match effect:
        case fx.OnSelf():
            return all(shows(inner, old, new, "monster") for inner in effect.effects)
        case fx.Carrier():
            return all(shows(inner, old, new, subject) for inner in effect.effects)
        case fx.Damage() | fx.Ball():
            least, most = effect.amount.bounds(40)
            shield = 2 if effect.element == "acid" else 1
            return least // shield <= was.hp - now.hp <= most // shield
        case fx.Breath():
            shield = 2 if effect.element == "acid" else 1
            most = CONTENT.element(effect.element).strongest_breath
            return was.hp - now.hp == min(most, old.monster.hp // effect.divisor) // shield
        case fx.Lay(terrain=str()):
            return new.terrain.count(effect.terrain) > old.terrain.count(effect.terrain)
        case fx.Summon():
            came = new.kinds[len(old.kinds) :]
            return came and all(
                effect.tag in (None, *kind.tags) and kind.unique == effect.uniques for kind in came
            )
        case fx.Afflict():
            return effect.status in now.statuses - was.statuses
        case fx.DrainStat():
            return new.stats[effect.stat] < old.stats[effect.stat]
    return {
        fx.Heal: now.hp > was.hp,
        fx.Teleport: now.cell != was.cell,
        fx.Pull: new.gap < old.gap and new.gap == 1,
        fx.DrainMana: new.mana < old.mana and new.monster.hp > old.monster.hp,
        fx.DrainCharges: new.charges < old.charges and new.monster.hp > old.monster.hp,
        fx.StealGold: new.gold < old.gold and "gold" in new.loot,
        fx.StealItem: len(new.loot) > len(old.loot),
        fx.Devour: new.food < old.food,
        fx.DrainFuel: new.fuel < old.fuel,
        fx.Disenchant: new.ac < old.ac,
        fx.LightArea: old.lit and not new.lit,
        fx.Lay: new.traps > old.traps,
        fx.Earthquake: new.terrain != old.terrain,
        fx.DrainExp: new.exp < old.exp,
        fx.DrainLevel: new.exp < old.exp,
        fx.Aggravate: old.sleep and not new.sleep,
    }[type(effect)]


def tries(act, scene, hero, monster, sleeper):
    """Before and after each of enough tries to get past misses and saving throws."""
    homes = hero.cell, monster.cell
    for _ in range(60):
        for actor, home in zip((hero, monster), homes, strict=True):
            scene.floor.move(actor, home)
            actor.statuses.clear()
        old = snapshot(hero, monster, sleeper)
        act()
        yield old, snapshot(hero, monster, sleeper)


@pytest.mark.parametrize(
    "sort", [it for it in CONTENT.attacks.values() if not it.fatal], ids=lambda sort: sort.id
)
def test_every_attack(sort):
    cast = _, hero, monster, _ = stage(1, blows=(Blow(verb="hits", dice=Dice(40), attack=sort.id),))

    def worked(old, new):
        lost = old.hero.hp - new.hero.hp
        if sort.dice_drain_exp:
            return not lost and old.exp - new.exp == 40 + 2 * (old.exp // 100)
        if sort.element == "acid":
            return lost == 20 and new.ac == old.ac - 1
        softened = old.ac * 40 // 200 if sort.armour_softens else 0
        return lost == 40 - softened and all(shows(effect, old, new) for effect in sure)

    # Separate chances need not all come up in one blow.
    chances = [effect for effect in sort.effects if isinstance(effect, fx.Chance)]
    sure = [effect for effect in sort.effects if effect not in chances]
    landed = [pair for pair in tries(lambda: attack(monster, hero), *cast) if worked(*pair)]
    assert landed
    for chance in chances:
        assert any(shows(chance, *pair) for pair in landed), chance
    assert "blow:0" in hero.knowledge.lore["dummy"].noticed


SURVIVABLE = [
    ability
    for ability in CONTENT.abilities.values()
    if not any(isinstance(effect, fx.Kill) for effect in fx.flatten(ability.effects))
]


@pytest.mark.parametrize("ability", SURVIVABLE, ids=lambda ability: ability.id)
def test_every_ability(ability):
    cast = scene, hero, monster, _ = stage(5)
    assert ability.effects
    assert any(
        all(shows(effect, old, new) for effect in ability.effects)
        for old, new in tries(lambda: use_ability(monster, hero, ability), *cast)
    )
    assert f"ability:{ability.id}" in hero.knowledge.lore["dummy"].noticed
    assert ability.verb in scene.told()


def test_every_summoner_has_something_to_summon_at_its_own_depth():
    for kind in CONTENT.monsters.values():
        home = CONTENT.bosses.get(kind.id)
        floor_depth = home.last_depth if home else kind.level
        reach = max(floor_depth + 2, (floor_depth + kind.level) // 2)
        for effect in (it for name in kind.abilities for it in CONTENT.abilities[name].effects):
            assert not isinstance(effect, fx.Summon) or any(
                other.level <= reach
                and other.unique == effect.uniques
                and effect.tag in (None, *other.tags)
                for other in CONTENT.roaming_monsters["main"]
            ), (kind.id, effect)


@pytest.mark.parametrize(
    ("ability", "line"), [("arrow", "The arrow hits you."), ("fire_bolt", "The bolt hits you.")]
)
def test_whoever_is_in_the_way_of_a_missile_is_told_what_hit_them(ability, line):
    scene = Scene(".12")
    target, shield = shape(scene["2"], hp=500), shape(scene["1"], hp=500)
    archer = dummy(scene, 0, 0)
    scene.told(shield)
    use_ability(archer, target, CONTENT.abilities[ability])
    assert shield.hp < target.hp == 500
    assert scene.told(shield) == line


def test_a_save_stops_a_curse_but_not_a_breath():
    scene, hero, monster, _ = stage(5)
    scene.floor.rng = Loaded(0)
    for curse in ("serious_wounds", "hold", "blind", "confuse", "fear", "slow"):
        use_ability(monster, hero, CONTENT.abilities[curse])
    assert hero.hp == hero.max_hp and not hero.statuses
    use_ability(monster, hero, CONTENT.abilities["breathe_lightning"])
    assert hero.max_hp - hero.hp == 600 // 4


def test_the_great_dragons_gas_deals_693_and_less_to_those_nearby():
    scene = Scene("D....12.", cast={"D": "ancient_multi_hued_dragon"})
    victim, friend = shape(scene["1"], hp=1000), shape(scene["2"], hp=1000)
    bystander = dummy(scene, 7, 0)
    use_ability(scene["D"], victim, CONTENT.abilities["breathe_gas"])
    assert [1000 - actor.hp for actor in (victim, friend, bystander)] == [693, 346, 231]
    assert victim.statuses["poisoned"] > 12


def test_the_emperor_lich_feeds_past_its_1520_hit_points():
    scene = Scene("L@", cast={"L": "emperor_lich"}, class_="mage")
    hero, lich = shape(scene.hero, level=40, int=118), scene["L"]
    assert (lich.hp, lich.speed) == (1520, 2)
    scene.floor.rng = Loaded(HIGHEST)
    use_ability(lich, hero, CONTENT.abilities["drain_mana"])
    assert (hero.figures.max_mana - hero.mana, lich.hp) == (21, 1520 + 6 * 21)

    strip(hero)
    scene.give("wand_of_light", charges=7)
    exp, dexterity = hero.exp, hero.stats["dex"]
    attack(lich, hero)
    assert (hero.pack.items[0].charges, lich.hp) == (0, 1520 + 6 * 21 + 40 * 7)
    assert exp - hero.exp == 46 * 8 + exp // 100 * 2 and hero.stats["dex"] < dexterity


def test_a_thief_vanishes_and_drops_its_takings_when_caught():
    scene, hero, thief, _ = stage(1, blows=(Blow(verb="touches", attack="steal_gold"),))
    scene.floor.rng = Loaded(HIGHEST)
    hero.gold = 1000
    attack(thief, hero)
    assert hero.gold == 875 and gap(hero, thief) >= 10
    hurt(thief, 1000, hero, None)
    assert [item.count for item in scene.floor.piles[thief.cell].items] == [125]
