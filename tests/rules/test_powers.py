"""What gear does beyond its figures: senses, luck, reflection, reactions, tolls and curses."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import Blow, Drops
from barrowdeep.rules import statuses
from barrowdeep.rules.characters import upkeep
from barrowdeep.rules.combat.blows import melee
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.monsters.attacks import attack, use_ability
from barrowdeep_protocol.commands import Drop, Rest, TakeOff, Wait, Walk
from tests.support.fighting import (
    dummy,
    facts,
    gap,
    pass_turns,
    room,
    shape,
    strip,
    wear,
    wear_artifact,
)
from tests.support.props import CONTENT, artifact, draft, make_adept, unleash
from tests.support.scene import Scene


def test_a_sense_shows_its_own_sort_through_walls_within_sight_range():
    scene = Scene("@#" + "." * 20)
    orc, other = dummy(scene, 20, 0, tags=frozenset({"orc"})), dummy(scene, 3, 0)
    far_orc = dummy(scene, 21, 0, tags=frozenset({"orc"}))

    def seen():
        return [scene.hero.sight.sees(it) for it in (orc, other, far_orc)]

    assert seen() == [False, False, False]
    wear_artifact(scene, "sting")
    assert seen() == [True, False, False]
    wear(scene, "amulet_of_telepathy")
    assert seen() == [True, True, False]


def test_an_extra_blow_is_struck():
    scene = Scene("@.")
    foe = dummy(scene, 1, 0)

    def swings():
        scene.hero.inbox.clear()
        melee(scene.hero, foe)
        return sum(fact in (Fact.HIT, Fact.MISSED, Fact.CRITICAL) for fact in facts(scene.hero))

    usual = swings()
    wear(scene, "ring_of_flurries", bonus={"blows": 2})
    assert swings() == usual + 2


@pytest.mark.parametrize(("class_", "gain"), [("mage", 12), ("warrior", 0)])
def test_extra_mana_is_only_for_those_who_have_some(class_, gain):
    scene = Scene("@", class_=class_)
    make_adept(scene.hero)
    before = scene.hero.figures.max_mana
    wear(scene, "ring_of_wizardry", bonus={"max_mana": 12})
    assert scene.hero.figures.max_mana == before + gain


@pytest.mark.parametrize(
    ("luck", "usual", "share"), [(0, "plain", 0.5), (10, "plain", 0.25), (-10, "good", 0.25)]
)
def test_luck_moves_a_kills_loot_a_grade(luck, usual, share):
    """Half of plain drops are gold, and no better ones are."""
    scene = Scene("@.", depth=10)
    wear(scene, "ring_of_fortune", bonus={"luck": luck})
    foe = dummy(scene, 1, 0, drops=Drops(quality=usual))
    gold = 0
    for _ in range(300):
        (item,) = loot.place_kill_loot(scene.floor, foe.cell, foe.kind, [scene.hero])
        gold += item.category.money
        custody.destroy(item, scene.floor.piles[foe.cell])
    assert gold / 300 == pytest.approx(share, abs=0.08)


def test_reflection_turns_half_of_all_bolts_and_no_ball():
    scene = Scene("@...")
    hero, foe = shape(scene.hero, hp=10**6), dummy(scene, 3, 0)
    wear(scene, "amulet_of_reflection")

    def wounds(ability):
        hp = hero.hp
        use_ability(foe, hero, CONTENT.abilities[ability])
        return hero.hp < hp

    assert 75 < sum(wounds("arrow") for _ in range(200)) < 125
    assert "The arrow glances off you." in scene.told()
    assert all(wounds("fire_ball") for _ in range(20))


def reactions():
    for table in (CONTENT.items, CONTENT.egos, CONTENT.artifacts):
        for entry in table.values():
            for occasion in ("on_hit", "when_struck", "over_time"):
                if getattr(entry.powers, occasion):
                    yield pytest.param(entry, occasion, id=f"{entry.id}-{occasion}")


def item_for(entry):
    if entry is CONTENT.artifacts.get(entry.id):
        return artifact(entry.id)
    if entry is CONTENT.items.get(entry.id):
        return draft(entry.id)
    base = next(kind for kind in CONTENT.items.values() if kind.category in entry.categories)
    return draft(base.id, ego=entry)


def leaves(effects, subject):
    for effect in effects:
        if isinstance(effect, fx.Carrier):
            yield from leaves(effect.effects, "hero" if isinstance(effect, fx.OnSelf) else subject)
        else:
            yield effect, subject


def has_happened(effect, subject, stage):
    hero, told = stage.hero, stage.told
    match effect:
        case fx.Damage():
            return (Fact.HURT, subject) in told and subject.hp < stage.hp[subject]
        case fx.Heal():
            return subject.hp > stage.hp[subject]
        case fx.Afflict():
            return effect.status in subject.statuses
        case fx.Teleport():
            return gap(hero, subject) > 1
        case fx.Earthquake():
            return bytes(hero.floor.grid.terrain) != stage.terrain
        case fx.DrainExp():
            return hero.exp < hero.peak_exp
        case fx.DrainMana():
            return hero.mana < hero.figures.max_mana
        case fx.Curse():
            return hero.pack.find(stage.item.id).cursed
        case fx.Identify():
            return all(map(hero.knowledge.knows, hero.pack.items))
    raise AssertionError(f"nothing here can tell whether {effect} worked")


@pytest.mark.parametrize(("entry", "occasion"), list(reactions()))
def test_all_that_gear_does_by_itself_happens_on_its_occasion(entry, occasion):
    scene = Scene(room(15, 9), class_="mage")
    hero = scene.hero
    strip(hero)
    make_adept(hero)
    shape(hero, hp=10**5, str=118, dex=118)
    item = item_for(entry)
    hero.knowledge.kinds.add(item.kind.id)
    slot = item.category.slot.replace("ring", "left_ring")
    item = custody.create(replace(item, worn=slot, identified=True), hero.pack)
    scene.give("ring_of_speed", known=False)
    hero.hp, hero.mana = hero.max_hp // 2, hero.figures.max_mana
    blows = (Blow(verb="hits"),)
    foe = dummy(scene, 8, 4, hp=Dice(10**6), level=5, tags=frozenset({"evil"}), blows=blows)
    act = {
        "on_hit": lambda: melee(hero, foe),
        "when_struck": lambda: attack(foe, hero),
        "over_time": lambda: upkeep.consume(hero),
    }[occasion]
    actors = {"hero": hero, "foe": foe}
    whom = "hero" if occasion == "over_time" else "foe"
    awaited = list(leaves(getattr(entry.powers, occasion), whom))

    for _ in range(600):
        if foe.cell != scene.cell(8, 4):
            scene.floor.move(foe, scene.cell(8, 4))
        hero.inbox.clear()
        hero.food = 7000
        hp, terrain = {hero: hero.hp, foe: foe.hp}, bytes(scene.floor.grid.terrain)
        act()
        told = {(event.fact, event.actor) for event in hero.inbox}
        stage = SimpleNamespace(hero=hero, item=item, hp=hp, terrain=terrain, told=told)
        awaited = [it for it in awaited if not has_happened(it[0], actors[it[1]], stage)]
        if not awaited:
            break
    assert awaited == []


def test_thorns_that_kill_end_the_attack_and_miss_a_thief_who_has_gone():
    scene = Scene(room(31, 5))
    hero = shape(scene.hero, hp=1000)
    wear_artifact(scene, "coat_of_tron")
    frail = dummy(scene, 14, 2, hp=Dice(1), level=90, blows=(Blow(verb="hits"),) * 9)
    attack(frail, hero)
    assert facts(hero).count(Fact.BLOW) == 1 and not frail.present

    thief = dummy(scene, 14, 2, level=90, blows=(Blow(verb="touches", attack="steal_gold"),) * 9)
    attack(thief, hero)
    assert gap(hero, thief) > 1 and thief.hp == thief.max_hp


def test_a_toll_is_told_once_and_does_not_break_a_rest():
    scene = Scene("@", class_="mage")
    hero = scene.hero
    make_adept(hero)
    wear_artifact(scene, "one_ring")
    shape(hero, hp=5000).hp = 1
    statuses.afflict(hero, "bloated", 1000)
    scene.do(Rest())

    scene.wait(12)

    told = facts(hero)
    assert hero.is_resting() and hero.exp < hero.peak_exp - 300
    assert [told.count(it) for it in (Fact.HURT, Fact.EXP_DRAINED, Fact.MANA_DRAINED)] == [1, 1, 1]


@pytest.mark.parametrize("source", ["ring", "cuts"])
def test_nothing_that_works_over_time_takes_the_last_hit_point(source):
    scene = Scene("@")
    hero = scene.hero
    if source == "ring":
        wear_artifact(scene, "one_ring")
    else:
        statuses.afflict(hero, "bleeding", 30)
    hero.hp = 3
    for _ in range(40):
        upkeep.consume(hero)
    assert hero.present and hero.hp == 1


def test_bleeding_breaks_a_rest():
    scene = Scene("@")
    hero = shape(scene.hero, hp=100)
    statuses.afflict(hero, "bleeding", 30)
    scene.do(Rest())
    pass_turns(scene, 2)
    assert not hero.is_resting() and "bleeding" in hero.statuses
    assert "You are hurt." in scene.told()


def test_nothing_lifts_a_binding_curse():
    scene = Scene("@")
    bound, lesser = wear_artifact(scene, "one_ring"), wear_artifact(scene, "ring_of_durin")

    unleash(scene, "scroll_of_remove_curse")

    for command in (TakeOff, Drop):
        assert scene.do(command(item=bound.id)) == "A curse holds it fast."
    assert "You take off" in scene.do(TakeOff(item=lesser.id))


@pytest.mark.parametrize(
    ("traits", "fields", "comes"),
    [((), {}, False), (("see_invisible",), {}, True), ((), {"unique": True}, True)],
)
def test_only_some_monsters_hunt_the_invisible(traits, fields, comes):
    scene = Scene("@......")
    wear(scene, "ring_of_invisibility")
    foe = dummy(scene, 6, 0, *traits, **fields)
    pass_turns(scene, 8)
    assert gap(scene.hero, foe) == (1 if comes else 6)


@pytest.mark.parametrize("slip", ["coming near", "wounding it", "taking the ring off"])
def test_the_invisible_can_give_themselves_away(slip):
    scene = Scene("@...")
    ring = wear(scene, "ring_of_invisibility")
    foe = dummy(scene, 3, 0)
    pass_turns(scene, 3)
    assert gap(scene.hero, foe) == 3
    if slip == "wounding it":
        unleash(scene, "wand_of_magic_missile", aim=(3, 0))
        scene.do(Wait())
    else:
        scene.do(Walk(direction="e") if slip == "coming near" else TakeOff(item=ring.id))
    pass_turns(scene, 4)
    assert gap(scene.hero, foe) == 1
