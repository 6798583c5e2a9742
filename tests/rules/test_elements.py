"""The deep elements: what a ward takes off, what else each does, and the most a breath can do."""

import pytest
from msgspec import structs

from barrowdeep.content.effects import Breath
from barrowdeep.content.monsters import Blow
from barrowdeep.content.powers import Powers
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.monsters.attacks import attack, use_ability
from tests.support.fighting import dummy, room, shape, strip, wear, wear_artifact
from tests.support.props import CONTENT
from tests.support.scene import Scene

# What is taken of 90 points with a ward, and what may befall someone without one.
ELEMENTS = {
    "radiance": (40, {"blind"}),
    "darkness": (40, {"blind"}),
    "sound": (50, {"stunned"}),
    "confusion": (50, {"confused"}),
    "water": (50, {"stunned", "confused"}),
    "shards": (60, {"bleeding"}),
    "nexus": (60, {"moved"}),
    "nether": (60, {"exp"}),
    "chaos": (60, {"confused", "hallucinating", "exp"}),
    "disenchantment": (60, {"gear"}),
    "time": (60, {"exp", "stats"}),
    "mana": (60, set()),
    "disintegration": (90, set()),
}


def victim(**powers):
    scene = Scene(room(15, 9))
    strip(scene.hero)
    ego = structs.replace(CONTENT.egos["resistance"], powers=Powers(**powers))
    wear(scene, "robe", ego=ego, bonus={"ac": 50})
    shape(scene.hero, level=20, hp=100_000)
    return scene, scene.hero


def outcome(element, **powers):
    """The damage of each of many strikes, and everything else that any of them did."""
    _, hero = victim(**powers)

    def state():
        gear = hero.pack.items[0].bonus
        return {"moved": hero.cell, "exp": hero.exp, "stats": dict(hero.stats), "gear": gear}

    losses, ills = set(), set()
    for _ in range(30):
        hero.stats["con"] = 10
        hp, before = hero.hp, state()
        strike(hero, 90, element, None, None)
        losses.add(hp - hero.hp)
        ills |= {name for name, now in state().items() if now != before[name]} | {*hero.statuses}
    return losses, ills


def test_every_element_with_rules_of_its_own_is_tried():
    assert set(CONTENT.elements) == set(ELEMENTS)


@pytest.mark.parametrize("element", ELEMENTS)
def test_a_ward_takes_its_share_and_stops_the_rest_and_immunity_stops_all(element):
    resisted, ills = ELEMENTS[element]
    assert outcome(element) == ({90}, ills)
    assert outcome(element, resists=frozenset({element})) == ({resisted}, set())
    assert outcome(element, immune=frozenset({element})) == ({0}, set())


@pytest.mark.parametrize("element", ELEMENTS)
def test_a_breath_is_capped_before_it_is_resisted(element):
    scene, hero = victim(resists=frozenset({element}))
    breather = dummy(scene, 0, 4)
    breather.hp = 30_000
    breath = structs.replace(CONTENT.abilities["breathe_fire"], effects=(Breath(element=element),))

    use_ability(breather, hero, breath)

    cap = CONTENT.elements[element].strongest_breath
    assert cap < 300
    assert hero.max_hp - hero.hp == cap * ELEMENTS[element][0] // 90


@pytest.mark.parametrize(
    ("sort", "powers"),
    [
        ("poison", {"immune": frozenset({"poison"})}),
        ("confuse", {"resists": frozenset({"confusion"})}),
        ("disenchant", {"resists": frozenset({"disenchantment"})}),
    ],
)
def test_a_defence_also_stops_the_blow_of_that_name(sort, powers):
    def suffers(**powers):
        scene, hero = victim(**powers)
        foe = dummy(scene, 6, 4, level=60, blows=(Blow(verb="hits", attack=sort),) * 20)
        attack(foe, hero)
        return bool(hero.statuses) or hero.pack.items[0].bonus["ac"] < 50

    assert suffers() and not suffers(**powers)


def test_immunity_keeps_the_pack_safe():
    scene, hero = victim()
    scene.give("scroll_of_phase_door", 99)
    wear_artifact(scene, "narya")
    for _ in range(200):
        strike(hero, 90, "fire", None, None)
    assert max(item.count for item in hero.pack.items) == 99 and hero.hp == hero.max_hp
