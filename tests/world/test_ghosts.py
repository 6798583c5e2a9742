"""What a ghost can and cannot do, how it is raised, and where the living are safe."""

import pytest

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Reason
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.statuses import afflict
from barrowdeep.world.moving.arrival import arrive
from barrowdeep_protocol.commands import Drift, Rest, TakeStairs, Use, Walk
from barrowdeep_protocol.social import Ignore
from tests.support.fighting import Loaded, dummy, facts, position, shape
from tests.support.outing import Outing, deserted, monster, where
from tests.support.props import CONTENT, cast, count_of, make_adept, use
from tests.support.scene import Scene


@pytest.fixture
def outing():
    return Outing(content=deserted())


def haunted(drawing, **options):
    """The second player is a ghost."""
    scene = Scene(drawing, **options)
    scene.kill(shape(scene["2"], level=10))
    return scene, scene["2"]


def ghost_at(outing, place, depth):
    hero = outing.join(place, depth)
    outing.kill(hero)
    return hero


def test_a_ghost_passes_walls_and_neither_harms_nor_is_harmed():
    scene, ghost = haunted("2#.")
    foe = dummy(scene, 2, 0, "never_moves")
    hurt(ghost, 1000, foe, None)
    assert not afflict(ghost, "poisoned", 10) and ghost.hp == ghost.max_hp
    for command in (Use(item=scene.give("scroll_of_phase_door", to=ghost).id), Rest()):
        assert scene.do(command, ghost) == "A ghost cannot do that."
    for _ in range(2):
        scene.do(Walk(direction="e"), ghost)
    assert position(ghost) == (1, 0) and foe.hp == foe.max_hp


def test_a_friend_raises_a_ghost_by_scroll_or_more_gently_by_prayer():
    for kept, deed in (
        (0.65, lambda scene: use(scene, "scroll_of_life")),
        (0.8, lambda scene: cast(scene, "raise_dead")),
    ):
        scene, ghost = haunted("12", class_="priest")
        make_adept(scene.hero)
        scene.floor.rng, exp = Loaded(0.99), ghost.exp
        deed(scene)
        assert not ghost.ghost and ghost.exp == pytest.approx(kept * exp)
        assert ghost.pack.items == ()


def test_a_ghost_is_not_raised_by_one_it_ignores():
    scene, ghost = haunted("12")
    scene.do(Ignore(character="Hero1"), ghost)
    assert "no ghost" in use(scene, "scroll_of_life")
    assert ghost.ghost and count_of(scene.hero.pack, "scroll_of_life")


def test_a_ghost_holds_no_corridor_against_monsters_or_their_bolts():
    scene, _ = haunted("1..2..")
    hero, foe = shape(scene.hero, hp=500), dummy(scene, 5, 0)
    bolt = Invocation(scene.floor, foe, None, 10, hero.cell)
    apply_effects(CONTENT.spells["magic_missile"].effects, bolt, foe)
    assert hero.hp < hero.max_hp
    scene.wait(3)
    assert position(foe) == (1, 0)


def test_a_ghost_neither_shoves_the_living_nor_pins_them_on_a_trap():
    scene, ghost = haunted("12")
    scene.do(Walk(direction="w"), ghost)
    assert position(scene.hero) == (0, 0)
    scene.floor.set_terrain([scene.hero.cell], "pit")
    scene.do(Walk(direction="e"))
    assert position(scene.hero) == (1, 0)


def test_a_ghost_earns_nothing_from_what_it_wounded_in_life():
    scene = Scene("12.")
    foe = dummy(scene, 2, 0, exp=100)
    hurt(foe, 500, scene["2"], None)
    scene.kill(scene["2"])
    scene.kill(foe, by=scene.hero)
    assert scene["2"].exp == 0 < scene.hero.exp


def test_drifting_deeper_gains_no_depth_even_with_a_friend_there(outing):
    ghost, friend = ghost_at(outing, "barrow_downs", 2), outing.join("barrow_downs", 3)
    outing.do(ghost, Drift(onward=True))
    outing.put(ghost, friend.cell)
    outing.use(friend, "scroll_of_life")
    assert ghost.floor is friend.floor and ghost.ghost
    assert ghost.knowledge.deepest == {"barrow_downs": 2}
    for _ in range(3):
        outing.do(ghost, Drift())
    assert where(ghost) == ("bree", 0)


@pytest.mark.parametrize("place", ["deep_dive", "death_fate", "gondolin"])
def test_a_ghost_enters_no_challenge_and_finds_no_new_place(outing, place):
    ghost = ghost_at(outing, "barrow_downs", 1)
    floor = outing.world.floors.at(CONTENT.overland)
    outing.world.withdraw(ghost)
    arrive(outing.world, ghost, floor, floor.entrance_to(place))
    outing.do(ghost, TakeStairs())
    assert ghost.floor is floor and Reason.GHOST in facts(ghost)
    assert place not in ghost.knowledge.visited


def test_a_ghost_neither_swells_morgoth_nor_drives_him_off(outing):
    hero = outing.champion("angband", 100, ["sauron"])
    morgoth = monster(hero.floor, "morgoth")
    fit, unfit = outing.champion("angband", 99, ["sauron"]), outing.champion("angband", 99)
    outing.kill(fit)
    outing.kill(unfit)
    hp = morgoth.max_hp
    outing.do(fit, Drift(onward=True))
    outing.take_stairs(hero, "up")
    outing.do(unfit, Drift(onward=True))
    outing.champion("angband", 100, ["sauron"])
    assert morgoth.present and morgoth.max_hp == hp and where(unfit) == ("bree", 0)


@pytest.mark.parametrize("town", ["bree", "gondolin", "minas_anor", "lothlorien", "khazad_dum"])
def test_every_town_is_safe_and_has_lockers_and_a_temple_that_a_ghost_can_reach(outing, town):
    hero = outing.join(town)
    outing.kill(hero)
    assert hero.hp == hero.max_hp and hero.lives == 3
    assert hero.floor.cells_where(lambda terrain: terrain.locker)
    hero.knowledge.reach("barrow_downs", 1)
    outing.recall(hero)
    outing.kill(hero)
    outing.raise_at_temple(hero)
    assert (where(hero), hero.lives) == ((town, 0), 2)


def test_stairs_shelter_for_three_turns(outing):
    hero = outing.join(hp=100_000)
    ac = hero.ac
    outing.take_stairs(hero, "barrow_downs")
    for _ in range(500):
        hurt(hero, 100, None, None)
    assert (hero.max_hp - hero.hp) / 50_000 == pytest.approx(0.3, abs=0.04)
    outing.wait(1.4)
    assert hero.ac == ac + 100
    outing.wait(0.2)
    assert hero.ac == ac
