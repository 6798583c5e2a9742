"""The dungeons and bosses that break the common pattern."""

from random import Random

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import Dice
from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody, shops
from barrowdeep.rules.monsters import spawning
from barrowdeep.view.pages.atlas import atlas
from barrowdeep.view.words.lines import announcement_text
from barrowdeep_protocol.commands import Bash, Buy, Drop, TakeOff, Walk, Wear
from tests.support.fighting import facts
from tests.support.outing import Outing, deserted, lying, monster, told, tuned, where


@pytest.fixture
def outing():
    return Outing(content=deserted())


def news(world):
    return [announcement_text(each) for each in world.announcements]


def conquered(world, hero):
    return {entry.id for entry in atlas(world, hero).dungeons if entry.conquered}


def test_nobody_dies_in_the_training_tower(outing):
    hero = outing.join(level=10)
    hero.gold, hero.standing, hero.honour = 1000, "winner", "Sovereign"
    exp, pack = hero.exp, hero.pack.items
    outing.take_stairs(hero, "training_tower")
    assert hero.floor.exp_percent == 50
    outing.kill(hero)
    assert (where(hero), hero.lives, hero.hp) == (("bree", 0), 3, hero.max_hp)
    assert (hero.gold, hero.exp, hero.pack.items) == (800, pytest.approx(0.8 * exp), pack)
    assert (hero.standing, hero.honour) == ("winner", "Sovereign")
    assert not outing.world.announcements


def test_tiksrvzllat_holds_the_last_floor_of_angband_and_is_never_above_it():
    outing, met = Outing(content=deserted(unique_percent=100, stray_percent=100)), {126: 0, 127: 0}
    angband = outing.content.dungeons["angband"]
    for depth in met:
        for seed in range(40):
            floor = make_dungeon_floor(outing.world, 0, angband, depth, Random(seed))
            met[depth] += bool(monster(floor, "tiksrvzllat"))
            dismantle(floor)
        summoned = {spawning.choose_unique(floor, 150, None).id for _ in range(60)}
        assert ("tiksrvzllat" in summoned) == (depth == 127)
    assert met[126] == 0 and 12 <= met[127] <= 30


@pytest.mark.parametrize(("dungeon", "come"), [("halls_of_mandos", False), ("angband", True)])
def test_no_unique_is_made_or_summoned_in_mandos(dungeon, come):
    outing = Outing(content=deserted(unique_percent=100))
    hero = outing.champion(dungeon, 100, slain=["sauron"])
    floor = hero.floor
    assert any(it.kind.unique for it in floor.monsters) == come
    assert bool(monster(floor, "morgoth")) == come
    before = set(floor.monsters)
    caller = spawning.spawn_beside(floor, outing.content.monsters["fruit_bat"], hero.cell)
    for ability in ("summon_unique", "summon_nazgul"):
        effects = outing.content.abilities[ability].effects
        apply_effects(effects, Invocation(floor, caller, caller.kind, 100), hero)
    assert any(it.kind.unique for it in floor.monsters.keys() - before) == come


def test_mandos_has_traders_now_and_then(outing):
    hero, traders = outing.champion(), 0
    hero.gold = 10**7
    outing.enter(hero, "halls_of_mandos")
    for _ in range(60):
        for stock in hero.floor.shops.values():
            outing.put_on(hero, lambda terrain: terrain.shop)
            ware = stock.items[0]
            outing.do(hero, Buy(item=ware.id, price=shops.asking_price(stock, hero, ware)))
            assert Fact.BOUGHT in facts(hero)
            traders += 1
        outing.take_stairs(hero, "down")
    assert 3 <= traders <= 18


def test_saenathra_leaves_a_chest(outing):
    hero = outing.champion("mirkwood", 33)
    boss = spawning.spawn_beside(hero.floor, outing.content.monsters["saenathra"], hero.cell)
    before = set(lying(hero.floor))
    outing.strike_down(hero, boss)
    assert any(item.kind.chest for item in set(lying(hero.floor)) - before)
    assert conquered(outing.world, hero) == {"mirkwood"}


def test_the_living_lightning_leaves_its_six_things():
    outing = Outing(content=deserted())
    hero = outing.champion("cloud_planes", 149, standing="winner")
    before = {item.id for item in lying(hero.floor)}
    outing.kill(monster(hero.floor, "living_lightning"), by=hero)
    left = [item for item in lying(hero.floor) if item.id not in before]
    for kind, count, lesser_artifact in [
        ("ring_of_lightning", 1, True),
        ("sky_dragon_scale_mail", 1, True),
        ("rod_of_lightning_balls", 1, False),
        ("tome_of_storms", 1, False),
        ("rune_of_thunder", 2, False),
    ]:
        found = [it for it in left if it.kind.id == kind and bool(it.randart) == lesser_artifact]
        assert sum(item.count for item in found) == count, kind


def face_the_mirror(outing, hero):
    outing.enter(hero, "death_fate")
    for _ in range(3):
        outing.do(hero, Walk(direction="n"))
    outing.do(hero, Bash(direction="n"))
    (image,) = hero.floor.monsters
    return image


def test_beating_ones_mirror_image_is_the_way_out_and_pays_once(outing):
    world, hero = outing.world, outing.join(level=20, hp=5000)
    gains = []
    for _ in range(2):
        image, exp = face_the_mirror(outing, hero), hero.exp
        assert (image.level, image.max_hp) == (hero.level, 2 * hero.max_hp)
        assert ("death_fate" in conquered(world, hero)) == bool(gains)
        outing.do(hero, Bash(direction="n"))
        assert Reason.NOTHING_TO_BASH in facts(hero)
        outing.strike_down(hero, image)
        assert where(hero) == ("bree", 0)
        gains.append((hero.exp - exp) / exp)
    assert gains == [pytest.approx(1, rel=0.25), 0]
    assert news(world) == [f"The mirror image has fallen to {hero.name}!"] * 2


def test_a_mirror_image_cannot_be_copied_changed_or_killed_outright(outing):
    hero = outing.join(level=20)
    image = face_the_mirror(outing, hero)
    use = Invocation(hero.floor, hero, None, hero.level)
    for effect in (fx.Clone(), fx.Kill(), fx.Banish(), *[fx.Polymorph()] * 9):
        apply_effects([effect], use, image)
        assert list(hero.floor.monsters) == [image], effect


def test_a_mirror_image_arms_itself_when_its_original_does(outing):
    hero = outing.join(level=20, hp=5000)
    custody.alter(hero.figures.weapon, hero.pack, bonus={"to_dam": 10})
    gear = [item.id for item in hero.pack.items if item.worn]
    for item in gear:
        outing.do(hero, TakeOff(item))
    image = face_the_mirror(outing, hero)
    bare = image.likeness
    for item in gear:
        outing.do(hero, Wear(item))
    assert image.kind.blows[0].dice.mean() > Dice(bare.damage).mean() and image.ac > bare.ac
    armed = image.likeness
    outing.do(hero, TakeOff(gear[0]))
    outing.do(hero, TakeOff(gear[1]))
    outing.do(hero, Wear(gear[1]))
    assert image.likeness == armed


def test_losing_to_ones_mirror_image_costs_only_some_of_the_pack(outing):
    hero = outing.join(level=20)
    image, exp = face_the_mirror(outing, hero), hero.exp
    carried = sum(item.count for item in hero.pack.items)
    hero.hp = 0
    outing.wait(2.9)
    assert hero.floor is image.floor and Fact.OUTFOUGHT not in facts(hero)
    outing.wait(60)
    assert (where(hero), hero.lives, hero.exp) == (("bree", 0), 3, exp)
    assert 1 <= carried - sum(item.count for item in hero.pack.items) <= 3
    assert news(outing.world) == [f"{hero.name} was beaten by a mirror image."]


def test_a_parked_player_cannot_keep_a_boss_away_and_loses_nothing_dropped(outing):
    world, parked = outing.world, outing.champion("barrow_downs", 35)
    old = parked.floor
    outing.kill(monster(old, "wight_king"), by=parked)
    outing.do(parked, Drop(item=outing.grant("orcrist", parked.pack).id))
    fallen = outing.champion("barrow_downs", 35, slain=["wight_king"])
    gear = {item.id for item in fallen.pack.items}
    outing.kill(fallen)
    outing.raise_at_temple(fallen)
    outing.wait(1000)
    assert parked.floor is old

    seeker = outing.champion("barrow_downs", 34)
    outing.take_stairs(seeker, "down")
    outing.wait(59)
    assert seeker.floor is old and [it.amount for it in told(parked, Fact.FLOOR_SHIFTS)] == [60]
    outing.wait(1.1)
    new = seeker.floor
    assert new is parked.floor is not old and monster(new, "wight_king")
    assert gear <= {item.id for item in lying(new)} and fallen.id in new.holds
    assert world.artifacts.records["orcrist"].floor == new.serial


def test_a_young_final_floor_is_not_made_anew_before_its_time(outing):
    parked = outing.champion("barrow_downs", 35, slain=["wight_king"])
    old = parked.floor
    outing.wait(100)
    outing.champion("barrow_downs", 35)
    outing.wait(799)
    assert parked.floor is old
    outing.wait(1.1)
    assert monster(parked.floor, "wight_king")


def test_boss_kills_finds_and_deaths_are_announced():
    outing = Outing(content=tuned(boss_artifact_one_in=1))
    hero = outing.champion("barrow_downs", 35)
    outing.kill(monster(hero.floor, "wight_king"), by=hero)
    outing.take(hero, lambda item: item.artifact and item.artifact.id == "stone_of_lore")
    hero.lives = 1
    outing.kill(hero)
    kill, find, death = news(outing.world)
    assert kill == "The Wight-King has fallen to Hero1!"
    assert find == "Hero1 has found The Stone of Lore."
    assert "The Barrow-Downs, depth 35" in death and "will not rise again" in death
