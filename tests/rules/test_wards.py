"""Anchors, teleport resistance, martyrdom and anti-magic, and the pull that defies most of them."""

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.rules import statuses
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.monsters.attacks import use_ability
from barrowdeep_protocol.commands import Use
from tests.support.fighting import (
    HIGHEST,
    Loaded,
    dummy,
    facts,
    gap,
    pass_turns,
    shape,
    wear,
    wear_artifact,
)
from tests.support.props import CONTENT, cast, count_of, make_adept, unleash, use
from tests.support.scene import Scene

HALL = "1" + "." * 29


def raise_field(scene):
    scene.do(Use(item=wear_artifact(scene, "space_time_anchor").id))


def test_the_anchors_field_holds_all_within_twelve_squares_until_it_fades():
    scene = Scene(HALL)
    inside, outside = dummy(scene, 12, 0, "never_moves"), dummy(scene, 13, 0, "never_moves")
    raise_field(scene)

    def landings(monster):
        home, cells = monster.cell, set()
        for _ in range(40):
            use_ability(monster, scene.hero, CONTENT.abilities["blink"])
            cells.add(gap(scene.hero, monster))
            scene.floor.move(monster, home)
        return cells

    assert landings(inside) == {12}
    assert min(landings(outside)) == 13 < max(landings(outside))
    assert not unleash(scene, "scroll_of_phase_door")
    pass_turns(scene, 61)
    assert min(landings(inside)) < 12
    assert unleash(scene, "scroll_of_phase_door")


def test_the_field_stalls_anyones_recall_and_does_not_cancel_it():
    scene = Scene("1.2")
    raise_field(scene)
    statuses.afflict(scene["2"], "recalling", 3)
    pass_turns(scene, 35)
    assert scene["2"].floor is scene.floor
    pass_turns(scene, 30)
    assert scene["2"].floor.place.id == scene["2"].home


def test_anti_teleportation_stops_the_wearers_own_and_cancels_recall():
    scene = Scene(HALL)
    hero = scene.hero
    wear(scene, "amulet_of_anti_teleportation")
    assert "Something holds you in place." in use(scene, "scroll_of_phase_door")
    statuses.afflict(hero, "recalling", 3)
    pass_turns(scene, 6)
    assert (hero.floor, hero.cell, hero.statuses) == (scene.floor, scene.cell(0, 0), {})


def test_teleport_resistance_never_hinders_the_wearer():
    scene = Scene(HALL)
    wear(scene, "ring_of_steadfastness")
    assert all(unleash(scene, "scroll_of_phase_door") for _ in range(20))


WARDS = {
    "nothing": lambda scene: None,
    "amulet": lambda scene: wear(scene, "amulet_of_anti_teleportation"),
    "field": raise_field,
    "resistance": lambda scene: wear(scene, "ring_of_steadfastness"),
    "martyrdom": lambda scene: statuses.afflict(scene.hero, "martyr", 12),
    "anti-magic": lambda scene: (wear(scene, "amulet_of_anti_magic"), wear(scene, "dark_sword")),
}


@pytest.mark.parametrize(
    ("ward", "ordinary", "zu_aons"),
    [
        ("nothing", 1, 1),
        ("amulet", 0, 1),
        ("field", 0, 1),
        ("resistance", 0.5, 1),
        ("martyrdom", 0, 0),
        ("anti-magic", 0.25, 0.25),
    ],
)
def test_how_often_a_pull_gets_past_each_ward(ward, ordinary, zu_aons):
    scene = Scene("1......Z", cast={"Z": "zu_aon"})
    hero, boss = scene.hero, scene["Z"]
    WARDS[ward](scene)
    his = next(name for name in boss.kind.abilities if "pull" in name)
    for ability, share in (("pull", ordinary), (his, zu_aons)):
        pulled = 0
        for _ in range(200):
            use_ability(boss, hero, CONTENT.abilities[ability])
            pulled += gap(hero, boss) == 1
            scene.floor.move(hero, scene.cell(0, 0))
        assert pulled / 200 == pytest.approx(share, abs=0.1 * (0 < share < 1)), ability


def test_martyrdom_from_the_prayer_to_when_it_can_be_borne_again():
    scene = Scene(HALL, class_="priest")
    hero = scene.hero
    make_adept(hero)
    scene.floor.rng = Loaded(HIGHEST)
    hero.hp = 5

    cast(scene, "martyrdom")
    strike(hero, 5000, "nether", None, None)
    strike(hero, 5000, None, None, None)
    assert not statuses.afflict(hero, "paralysed", 5)
    assert not unleash(scene, "scroll_of_phase_door")
    assert (hero.hp, hero.exp) == (hero.max_hp, hero.peak_exp)
    hero.hp -= 1
    assert not unleash(scene, "potion_of_healing")

    pass_turns(scene, 12.5)
    assert (hero.hp, set(hero.statuses)) == (30, {"spent"})
    mana = hero.mana
    assert cast(scene, "martyrdom") == "You cannot bear that again so soon."
    assert (hero.hp, hero.mana) == (30, mana)

    pass_turns(scene, 701)
    cast(scene, "martyrdom")
    assert set(hero.statuses) == {"martyr"}


@pytest.mark.parametrize(
    ("ability", "distance", "share"),
    [("fire_bolt", 8, 0.75), ("fire_bolt", 9, 0), ("breathe_fire", 2, 0), ("boulder", 2, 0)],
)
def test_anti_magic_stops_at_most_three_spells_in_four_within_its_radius(ability, distance, share):
    scene = Scene(HALL)
    hero, foe = shape(scene.hero, hp=10**6), dummy(scene, distance, 0)
    wear(scene, "amulet_of_anti_magic")
    wear_artifact(scene, "witchbane")
    stopped = 0
    for _ in range(300):
        use_ability(foe, hero, CONTENT.abilities[ability])
        stopped += Fact.SPELL_SMOTHERED in facts(hero)
    assert stopped / 300 == pytest.approx(share, abs=0.07 * bool(share))


def test_anti_magic_stops_its_bearers_spells_and_devices_but_not_a_friends():
    scene = Scene("12", class_="mage")
    for player in scene.floor.players:
        make_adept(player)
    wear(scene, "dark_sword")
    refusal = "Your own anti-magic field smothers it."
    assert cast(scene, "magic_missile", aim="e") == refusal
    for device in ("wand_of_light", "staff_of_mapping", "charm_of_wayfinding"):
        assert use(scene, device, aim="e") == refusal
    assert scene.do(Use(item=wear_artifact(scene, "stone_of_lore").id)) == refusal
    use(scene, "scroll_of_magic_mapping")
    assert not count_of(scene.hero.pack, "scroll_of_magic_mapping")
    staff = scene.give("staff_of_mapping", to=scene["2"])
    assert "comes clear" in scene.do(Use(item=staff.id), by=scene["2"])


def test_every_ward_can_be_found_and_those_against_the_pull_can_be_bought():
    found = {kind.id for kind in CONTENT.findable_items["main"]}
    towns = CONTENT.towns.values()
    doors = {CONTENT.terrain[kind].shop for town in towns for kind in town.legend.values()}
    sold = {kind for shop in doors - {None} for kind in CONTENT.shops[shop].wares}
    book = CONTENT.spells["martyrdom"].book
    assert {"amulet_of_anti_teleportation", "amulet_of_anti_magic", "dark_sword", book} <= (
        found & sold
    )
    assert "ring_of_steadfastness" in found
    assert CONTENT.bosses["golgarach"].artifact == "space_time_anchor"


@pytest.mark.parametrize(
    "effect", [fx.MapArea(), fx.Genocide(), fx.Destruction(radius=3)], ids=lambda it: it.barred_by
)
def test_a_floors_law_bars_its_effect(effect):
    def works(laws):
        scene = Scene(HALL)
        scene.floor.impose(frozenset(laws))
        return apply_effects([effect], Invocation(scene.floor, scene.hero, None, 1), scene.hero)

    assert works(()) and not works({effect.barred_by})
