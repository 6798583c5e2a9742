"""The frames sent hold nothing that the character could not know."""

from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep.rules.space.sight import Sight
from barrowdeep.view.items import short_name
from barrowdeep.view.viewer import Viewer
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.commands import Drop, PickUp, Rest, Search, Wait, Walk
from tests.support.fighting import dummy
from tests.support.oracle import Oracle
from tests.support.outing import Outing
from tests.support.scene import Scene, built_in_content

CONTENT = built_in_content()
USABLE = [
    "potion_of_blindness",
    "potion_of_cure_critical_wounds",
    "potion_of_infravision",
    "scroll_of_darkness",
    "scroll_of_light",
    "scroll_of_phase_door",
    "scroll_of_summon_undead",
    "scroll_of_trap_creation",
    "wand_of_stone_to_mud",
]


def audited_play(seed, place, depth, monkeypatch):
    outing = Outing(seed)
    world, oracles = outing.world, {}
    look = Sight.look

    def observed_look(sight):
        # Only to learn when to look: a frame may span several steps.
        oracles[sight.player].observe()
        look(sight)

    monkeypatch.setattr(Sight, "look", observed_look)
    for race in ("human", "dwarf", "elf"):
        player = outing.create(race, "warrior", level=20, hp=50_000)
        player.whereabouts = type(player.whereabouts)(place, depth)
        oracles[player] = Oracle(world, player)
        world.enter(player)
    players = list(oracles)
    viewers = {player: Viewer(world, player) for player in players}
    for step in range(600):
        outing.wait(0.25)
        outing.stir(players, USABLE)
        if step % 8 == 0:
            outing.mingle(players)
        if step % 100 == 99:
            viewers[players[0]] = Viewer(world, players[0])
        for player, viewer in viewers.items():
            if frame := viewer.frame():
                oracles[player].audit(encode(frame))
    monkeypatch.undo()
    return sum((oracle.tally for oracle in oracles.values()), Counter())


def test_random_play_sends_only_what_an_oracle_allows(monkeypatch):
    tally = Counter()
    for seed, start in enumerate([("barrow_downs", 2), ("barrow_downs", 14), ("orc_cave", 12)]):
        tally += audited_play(seed, *start, monkeypatch)
    assert set(tally) == {
        *("floors", "piles", "monsters", "friends", "in the dark", "invisible"),
        *("secret doors", "hidden traps", "unknown kinds", "hidden bonuses"),
        *("feelings", "feelings withheld", "flashes"),
    }


# The hero paces the top left of a lit hall. Beyond its wall is a room that it never enters.
HALL = """
    ..........#.......
    .@........#.......
    ..........#.......
    ..........#.......
    ..........#.......
    ..........#.......
"""


class Steady(Random):
    """Dice that always fall alike. Real ones are shared, so an unseen roll shifts the rest."""

    def random(self):
        return 0.6

    def getrandbits(self, bits):
        return 0


def transcript(arrange, lit=True):
    scene = Scene(HALL, lit=lit)
    scene.floor.rng = Steady()
    dummy(scene, 4, 0, "never_moves")
    arrange(scene)
    scene.world.settle(scene.floor)
    steps = [Walk(direction=way) for way in ["e"] * 10]
    for command in (*steps[:2], PickUp(), *steps[2:], Search(), Wait(), Rest()):
        scene.do(command)
    scene.do(Drop(item=scene.hero.pack.items[-1].id))
    scene.wait(20)
    scene.told()
    return [encode(frame) for frame in scene.frames[scene.hero]]


def lay(scene, x, y, item):
    custody.create(item, scene.floor.pile_at(scene.cell(x, y)))


def plain(kind_id, **fields):
    return replace(making.plain_item(CONTENT, Random(0), CONTENT.items[kind_id]), **fields)


def monster_at(x, y):
    return lambda scene: spawn(scene.floor, CONTENT.monsters["azog"], scene.cell(x, y), awake=True)


def lurker_at(x, y, *traits):
    return lambda scene: dummy(scene, x, y, "never_moves", *traits)


def hidden_at(x, y, terrain_id):
    return lambda scene: scene.floor.hide(scene.cell(x, y), CONTENT.terrain[terrain_id])


def terrain_at(x, y, terrain_id):
    return lambda scene: scene.floor.set_terrain([scene.cell(x, y)], terrain_id)


def pile_at(x, y):
    return lambda scene: lay(scene, x, y, plain("dagger"))


def feeling_after(seconds):
    def arrange(scene):
        scene.floor.feeling, scene.hero.feeling_after = "terrifying", seconds

    return arrange


def dull_feeling_after(seconds):
    return lambda scene: setattr(scene.hero, "feeling_after", seconds)


# For each: a difference that cannot be known, and the like one that can.
DIFFERENCES = {
    "a hunter behind a wall": (monster_at(12, 1), monster_at(8, 5)),
    "an invisible monster": (lurker_at(5, 2, "invisible"), lurker_at(5, 2)),
    "unexplored stairs": (terrain_at(11, 1, "stairs_down"), terrain_at(9, 5, "stairs_down")),
    "a secret door": (hidden_at(10, 1, "door"), terrain_at(10, 1, "door")),
    "a trap beyond danger sense": (hidden_at(5, 4, "trap_door"), hidden_at(5, 3, "trap_door")),
    "a pile behind a wall": (pile_at(11, 1), pile_at(9, 5)),
}
DIFFERENCES_IN_THE_DARK = {
    "a monster": (lurker_at(5, 5), lurker_at(5, 2)),
    "a pile": (pile_at(5, 5), pile_at(5, 2)),
    "a pillar": (terrain_at(5, 5, "granite"), terrain_at(5, 2, "granite")),
}


@pytest.mark.parametrize("name", [*DIFFERENCES, *DIFFERENCES_IN_THE_DARK])
def test_worlds_that_differ_only_in_what_is_hidden_send_the_same_bytes(name):
    lit = name in DIFFERENCES
    hidden, evident = (DIFFERENCES | DIFFERENCES_IN_THE_DARK)[name]
    usual = transcript(lambda scene: None, lit)
    assert transcript(hidden, lit) == usual
    assert transcript(evident, lit) != usual


@pytest.mark.parametrize(("wait", "alike"), [(60, True), (10, False)])
def test_a_feeling_changes_no_byte_until_it_is_earned(wait, alike):
    assert (transcript(feeling_after(wait)) == transcript(dull_feeling_after(wait))) == alike


def test_an_unseen_crowd_does_not_show_in_the_ids_of_those_seen():
    def crowd_then_visitor(size):
        def arrange(scene):
            for y in range(size):
                dummy(scene, 14, y)
            dummy(scene, 7, 4, "never_moves")

        return transcript(arrange)

    assert crowd_then_visitor(0) == crowd_then_visitor(5)


def finding(item, looking_like=None):
    def arrange(scene):
        knowledge = scene.hero.knowledge
        # The kit's looks would change with the flavours.
        for carried in scene.hero.pack.items:
            if carried.category.flavours:
                custody.destroy(carried, scene.hero.pack)
        knowledge.kinds.clear()
        for knowledge.flavour_seed in count() if looking_like else ():
            if looking_like in short_name(scene.hero, item):
                break
        lay(scene, 3, 1, item)

    return transcript(arrange)


def test_a_veiled_potion_sends_the_same_bytes_whatever_its_kind_and_flavour():
    assert finding(plain("philtre_of_haste")) == finding(plain("philtre_of_venom"))


@pytest.mark.parametrize(
    "category", [c.id for c in CONTENT.categories.values() if c.flavours and not c.veiled]
)
def test_unknown_kinds_that_look_alike_send_the_same_bytes(category):
    flavour = f" {max(CONTENT.categories[category].flavours, key=len)} "
    kinds = [kind.id for kind in CONTENT.items.values() if kind.category == category]
    first = finding(plain(kinds[0]), flavour)
    assert flavour.encode() in b"".join(first)
    assert [kind for kind in kinds[1:] if finding(plain(kind), flavour) != first] == []


def test_an_unidentified_weapon_sends_the_same_bytes_whatever_its_magic():
    ego = next(ego for ego in CONTENT.egos.values() if "sword" in ego.categories)
    usual = finding(plain("dagger"))
    assert finding(plain("dagger", bonus={"to_hit": 9, "to_dam": 7}, ego=ego)) == usual
    assert finding(plain("dagger", bonus={"to_hit": -5}, cursed=True)) == usual
    assert finding(plain("dagger", identified=True)) != usual


def test_an_artifact_on_the_floor_looks_like_any_other_of_its_kind():
    def underfoot(item):
        def arrange(scene):
            lay(scene, 5, 1, item)

        return transcript(arrange)

    for artifact in CONTENT.artifacts.values():
        made = making.artifact_item(CONTENT, Random(0), artifact)
        assert underfoot(made) == underfoot(plain(artifact.base, identified=False)), artifact.id
