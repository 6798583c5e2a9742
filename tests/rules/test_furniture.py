import pytest

from barrowdeep.rules import statuses
from barrowdeep_protocol.commands import Bash, Close, Dig, Disarm, Open, Search, SearchMode, Walk
from tests.support.props import CONTENT, Loaded, draft, in_town, litter
from tests.support.scene import Scene

EAST = Walk(direction="e")
LUCKY, UNLUCKY = Loaded(0), Loaded(Loaded.HIGH)


def with_dice(drawing, rng, **options):
    scene = Scene(drawing, **options)
    scene.floor.rng = rng
    return scene


def trapped(drawing, x, trap="pit", rng=UNLUCKY):
    scene = with_dice(drawing, rng)
    scene.floor.hide(scene.cell(x, 0), CONTENT.terrain[trap])
    return scene


def test_a_door_opens_to_a_step_and_closes_unless_something_is_in_it():
    scene = Scene("@+.")
    scene.do(EAST)
    assert scene.row(0) == "@'."
    scene.do(Close(direction="e"))
    assert scene.row(0) == "@+."
    scene.do(Open(direction="e"))
    litter(scene, 1, 0, draft("dagger"))
    assert scene.do(Close(direction="e")) == "Something is in the way."


def test_a_lock_opens_when_skill_less_difficulty_beats_a_d100():
    scene = with_dice("@+", Loaded(0.195), class_="rogue")
    door, skill = scene.cell(1, 0), scene.hero.figures.disarm

    scene.floor.locks[door] = skill - 20
    assert scene.do(EAST) == "The lock holds."
    scene.floor.locks[door] = skill - 21
    scene.do(EAST)

    assert (scene.row(0), scene.hero.exp, scene.floor.locks) == ("@'", 1, {})


def test_a_stuck_door_must_be_bashed():
    scene = Scene("@+")
    scene.floor.locks[scene.cell(1, 0)] = -10
    assert "stuck" in scene.do(EAST)
    scene.do(Bash(direction="e"))
    scene.wait(30)
    assert scene.floor.terrain_at(scene.cell(1, 0)).id == "broken_door"
    assert not scene.hero.routine


def test_a_secret_door_passes_for_wall_until_it_is_found():
    scene = with_dice("#@#", LUCKY)
    scene.floor.hide(scene.cell(2, 0), CONTENT.terrain["door"])
    for command in (Walk, Open, Bash, Disarm):
        assert scene.do(command(direction="e")) == scene.do(command(direction="w"))
    assert scene.do(Search()) == "You find a closed door."
    assert scene.row(0) == "#@+"


def test_blindness_cuts_searching_to_a_tenth():
    scene = trapped("@.", 1, rng=Loaded(0.05))
    statuses.afflict(scene.hero, "blind", 9)
    scene.do(Search())
    assert scene.floor.hidden
    statuses.cure(scene.hero, "blind")
    scene.do(Search())
    assert not scene.floor.hidden


@pytest.mark.parametrize("searching", [True, False])
def test_searching_mode_searches_at_every_step(searching):
    scene = trapped("@..", 2, rng=Loaded(0.1))
    scene.do(SearchMode(on=searching))
    scene.do(EAST)
    assert bool(scene.floor.hidden) != searching


def test_a_hidden_trap_is_sensed_once_and_harms_at_every_step_on_it():
    scene = trapped("@....", 4)
    hero = scene.hero
    warnings = ["prickles" in scene.do(EAST) for _ in range(3)]
    assert warnings == [False, True, False]
    for _ in range(2):
        hero.hp = hero.max_hp
        scene.do(EAST)
        assert hero.hp == hero.max_hp - 4
        scene.do(Walk(direction="w"))


def test_levitation_passes_over_a_trap_and_feather_fall_softens_only_a_fall():
    for trap, ring, unhurt in (
        ("arrow_trap", "ring_of_levitation", True),
        ("arrow_trap", "ring_of_feather_falling", False),
        ("pit", "ring_of_feather_falling", True),
    ):
        scene = trapped("@.", 1, trap)
        scene.give(ring, worn="left_ring")
        scene.do(EAST)
        assert (scene.hero.hp == scene.hero.max_hp) == unhurt


def test_nobody_can_be_swapped_onto_a_known_trap():
    scene = Scene("12")
    scene.floor.set_terrain([scene.hero.cell], "pit")
    scene.do(EAST)
    assert scene.row(0) == "12"


def test_only_a_known_trap_can_be_disarmed_and_that_earns_experience():
    scene = trapped("@.", 1, "needle_trap", LUCKY)
    assert scene.do(Disarm(direction="e")) == "You know of no trap there."
    scene.do(Search())
    scene.do(Disarm(direction="e"))
    assert scene.floor.is_plain(scene.cell(1, 0))
    assert scene.hero.exp == 4


@pytest.mark.parametrize(
    ("wall", "gold"),
    [("rubble", False), ("granite", False), ("quartz", False), ("rich_magma", True)],
)
def test_digging_goes_on_until_it_is_through(wall, gold):
    scene = Scene("@W", terrain={"W": wall})
    scene.do(Dig(direction="e"))
    scene.wait(20)
    assert scene.floor.is_plain(scene.cell(1, 0))
    assert bool(scene.floor.piles) == gold
    assert not scene.hero.routine


def test_a_tool_in_the_pack_digs_where_hands_do_not():
    scene = with_dice("@#", Loaded(0.1))
    scene.do(Dig(direction="e"))
    assert scene.row(0) == "@#"
    scene.give("dwarven_mattock")
    scene.do(Dig(direction="e"))
    assert scene.floor.is_plain(scene.cell(1, 0))


def test_bedrock_and_towns_cannot_be_dug():
    assert Scene("@X").do(Dig(direction="e")) == "That cannot be dug."
    assert "peace" in in_town("1").do(Dig(direction="e"))


def chest_scene():
    scene = with_dice("@....", LUCKY)
    litter(scene, 1, 0, draft("small_wooden_chest", lock=1, trap="needle_trap"))
    return scene


def test_a_chest_opened_in_haste_springs_its_trap():
    scene = chest_scene()
    assert scene.do(Disarm(direction="e")) == "You know of no trap there."
    scene.do(Open(direction="e"))
    assert "poisoned" in scene.hero.traits
    assert scene.hero.exp == 3


def test_a_chest_searched_and_disarmed_opens_safely_and_only_once():
    scene = chest_scene()
    assert "{locked, trapped}" in scene.do(Search())
    scene.do(Disarm(direction="e"))
    scene.do(Open(direction="e"))
    assert (scene.hero.statuses, scene.hero.exp) == ({}, 6)
    assert scene.floor.piles
    assert scene.do(Open(direction="e")) == "There is nothing there to open."
