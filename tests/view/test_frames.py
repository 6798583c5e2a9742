"""Change-only frames keep a client's picture true, and light decides what is in it."""

import pytest
from msgspec.structs import astuple

from barrowdeep.rules.items import custody
from barrowdeep.rules.space.squares import random_square
from barrowdeep.rules.statuses import afflict, cure
from barrowdeep.view.actors import CROWD
from barrowdeep.view.viewer import Viewer
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import encode, server_decoder
from barrowdeep_protocol.commands import Drop, PickUp, TakeOff, Use, Walk
from tests.support.fighting import dummy, strip, wear
from tests.support.outing import Outing
from tests.support.scene import Scene


class Client(GameState):
    def __init__(self, world, player):
        super().__init__()
        self.player, self.viewer = player, Viewer(world, player)

    def refresh(self):
        if frame := self.viewer.frame():
            self.apply(server_decoder.decode(encode(frame)))
        return frame

    def picture(self):
        raving = "hallucinating" in self.player.traits
        parts = "floor at cells piles underfoot items vitals status activity spells shop ack queue"
        parts += " timers pace trade locker"
        return {part: getattr(self, part) for part in parts.split()} | {
            "feeling": self.feeling.tier,
            # Each connection numbers actors, and imagines them, in its own way.
            "actors": {
                view.cell: view.health if raving else astuple(view)[1:]
                for view in self.actors.values()
            },
        }


@pytest.mark.parametrize(
    ("seed", "place", "depth"), [(1, "bree", 0), (2, "barrow_downs", 6), (3, "orc_cave", 15)]
)
def test_changes_add_up_to_the_whole_however_frames_are_skipped(seed, place, depth, monkeypatch):
    monkeypatch.setattr("barrowdeep.view.actors.CROWD", 0)
    outing = Outing(seed)
    world, rng = outing.world, outing.rng
    players = [
        outing.join(place, depth, race="elf", class_=class_, level=15, hp=hp)
        for class_, hp in (("mage", 50_000), ("priest", 50_000), ("ranger", 60))
    ]
    players[-1].lives = 1000
    clients = [Client(world, player) for player in players]
    usable = [kind.id for kind in outing.content.items.values() if kind.effects]
    for step in range(1500):
        outing.wait(rng.choice([0, 0.1, 0.6]))
        outing.stir(players, usable)
        if step % 5 == 0:
            outing.mingle(players)
        for client in clients:
            if rng.random() < 0.25:
                announced = world.news.pop(client.player, "no news") is None
                frame = client.refresh()
                assert announced or not frame, "a change that the host would not have sent"
                assert not client.refresh()
                fresh = Client(world, client.player)
                fresh.refresh()
                assert client.picture() == fresh.picture(), step


def test_one_who_stands_in_a_crowd_sees_each_passer_come_and_go():
    outing = Outing()
    world, rng = outing.world, outing.rng
    watcher, *crowd = [outing.join() for _ in range(2 * CROWD)]
    client, floor, glances = Client(world, watcher), watcher.floor, 0
    for step in range(150):
        for passer in rng.sample(crowd[-6:], 2):
            if not passer.present:
                world.enter(passer)
            elif rng.random() < 0.1:
                world.withdraw(passer)
            else:
                floor.move(passer, random_square(floor, watcher.cell, 30))
        glances += watcher.passers is not None
        client.refresh()
        fresh = Client(world, watcher)
        fresh.refresh()
        assert client.picture() == fresh.picture(), step
    assert glances > 50


def test_an_idle_town_sends_nothing():
    outing = Outing()
    clients = [Client(outing.world, outing.join()) for _ in range(2)]
    assert all(client.refresh() for client in clients)
    outing.world.news.clear()
    outing.wait(600)
    assert not outing.world.news
    assert not any(client.refresh() for client in clients)


def test_an_idle_dungeon_sends_nothing_but_the_burning_of_a_torch():
    scene = Scene("@...")
    dummy(scene, 3, 0, "never_moves")
    scene.wait(61)
    scene.told()
    scene.wait(30)
    frame = scene.viewers[scene.hero].frame()
    assert [item.category for item in frame.items] == ["light"]
    assert frame == type(frame)(frame.ack, items=frame.items)
    scene.do(TakeOff(item=frame.items[0].id))
    scene.wait(60)
    assert scene.viewers[scene.hero].frame() is None


def seen_row(scene, y=0, player=None):
    """From a client's state: @ and m for actors, * a pile, . and # in view, - remembered."""
    player = player or scene.hero
    scene.told(player)
    state = GameState()
    for frame in scene.frames[player]:
        state.apply(server_decoder.decode(encode(frame)))

    def symbol(cell):
        if cell == state.at or (actor := state.actor_at(cell)):
            return "m" if cell != state.at and actor.kind else "@"
        if cell in state.piles:
            return "*"
        if state.in_view(cell):
            return "." if scene.content.palette[state.cells[cell] // 2].passable else "#"
        return "-" if state.cells[cell] else " "

    return "".join(symbol(scene.cell(x, y)) for x in range(len(scene.rows[0])))


def in_the_dark(drawing, **options):
    """With no lights, and nothing seen yet."""
    scene = Scene(drawing, lit=False, **options)
    players = list(scene.floor.players)
    for player in players:
        strip(player)
    for player in players:
        scene.world.withdraw(player)
        scene.floor.memories.pop(player.id)
        scene.world.enter(player)
    return scene


def walk(scene, direction, steps, by=None):
    for _ in range(steps):
        scene.do(Walk(direction=direction), by)


@pytest.mark.parametrize(
    ("light", "row"),
    [(None, "    @    "), ("wooden_torch", "  ..@..  "), ("brass_lantern", " ...@... ")],
)
def test_a_light_shows_as_far_as_it_reaches(light, row):
    scene = in_the_dark("....@....")
    if light:
        wear(scene, light)
    assert seen_row(scene) == row


def test_what_a_torch_showed_is_remembered_when_it_burns_out():
    scene = in_the_dark("....@....")
    wear(scene, "wooden_torch", fuel=10)
    scene.wait(6)
    assert seen_row(scene) == "  --@--  "


def test_anothers_lamp_shows_its_bearer_and_what_is_around_until_it_goes():
    scene = in_the_dark("1.........2....")
    friend = scene["2"]
    dummy(scene, 13, 0, "never_moves")
    assert seen_row(scene) == "@              "
    wear(scene, "wooden_torch", to=friend)
    assert seen_row(scene) == "@       ..@..  "
    walk(scene, "e", 1, friend)
    assert seen_row(scene) == "@       -..@.m "
    assert seen_row(scene, player=friend) == "        -..@.m "
    scene.world.withdraw(friend)
    assert seen_row(scene) == "@       ------ "


def test_every_enemy_in_view_is_counted_just_after_a_friends_lamp_has_moved():
    scene = Scene("....1....\n....2....")
    monsters = [dummy(scene, x, 0, "never_moves") for x in (0, 8)]
    for order in (monsters, monsters[::-1]):
        scene.hero.sight.in_line = dict.fromkeys([*order, scene["2"]])
        scene.hero.sight.stale = True
        assert sorted(scene.hero.sight.monsters(), key=lambda seen: seen.cell) == monsters


def test_a_lit_room_is_dark_from_outside_until_its_door_opens():
    scene = in_the_dark(
        """
        ....#...#
        @...+...#
        ....#...#
        """
    )
    scene.floor.set_light([scene.cell(x, y) for x in range(4, 9) for y in range(3)], True)
    dummy(scene, 7, 1, "never_moves")
    assert [seen_row(scene, y).strip() for y in range(3)] == ["", "@", ""]
    scene.floor.set_terrain([scene.cell(4, 1)], "open_door")
    assert seen_row(scene, 1) == "@   ...m#"


def test_the_blind_keep_their_map_and_learn_only_by_touch():
    scene = in_the_dark("@.....#", race="dwarf")
    wear(scene, "wooden_torch")
    monster = dummy(scene, 3, 0, "never_moves")
    assert seen_row(scene) == "@..m   "
    afflict(scene.hero, "blind", 100)
    assert seen_row(scene) == "@--    "
    scene.floor.remove(monster)
    walk(scene, "e", 6)
    assert seen_row(scene) == "-----@-"
    cure(scene.hero, "blind")
    assert seen_row(scene) == "---..@#"


def test_infravision_finds_only_the_warm_and_near():
    scene = in_the_dark("@.......", race="dwarf")
    for x, traits in ((2, ["cold_blooded"]), (5, []), (6, [])):
        dummy(scene, x, 0, "never_moves", *traits)
    assert seen_row(scene) == "@    m  "


def test_a_pile_is_remembered_as_last_seen_even_over_a_logout():
    scene = in_the_dark("1.......\n2.......")
    wear(scene, "wooden_torch")
    scene.do(Drop(item=scene.give("dagger").id))
    walk(scene, "e", 5)
    walk(scene, "n", 1, scene["2"])
    scene.do(PickUp(), scene["2"])
    scene.world.withdraw(scene["2"])
    scene.world.withdraw(scene.hero)
    scene.world.enter(scene.hero)
    assert not scene.floor.piles
    assert seen_row(scene) == "*--..@.."
    walk(scene, "w", 3)
    assert seen_row(scene) == "..@..---"


def test_learning_a_kind_renames_it_on_the_map_and_in_the_pack():
    scene = Scene("@..")
    potions = scene.give("potion_of_speed", 3, known=False)
    custody.move(potions, scene.hero.pack, scene.floor.pile_at(scene.cell(2, 0)), 1)
    client = Client(scene.world, scene.hero)
    client.refresh()
    assert "Speed" not in repr(client.picture())
    scene.send(Use(item=potions.id))
    client.refresh()
    names = client.piles[scene.cell(2, 0)].name, client.items[potions.id].name
    assert names == ("a Potion of Speed",) * 2


def read(scene, kind_id):
    scene.do(Use(item=scene.give(kind_id).id))


def test_detection_follows_monsters_through_walls_for_a_few_turns():
    scene = Scene("@#....")
    monster = dummy(scene, 3, 0, "never_moves")
    dummy(scene, 5, 0, "never_moves", "invisible")
    read(scene, "scroll_of_monster_detection")
    assert seen_row(scene) == "@# m  "
    scene.floor.move(monster, scene.cell(4, 0))
    assert seen_row(scene) == "@#  m "
    scene.wait(4)
    assert seen_row(scene) == "@#    "


def test_each_sort_of_detection_shows_only_its_own():
    scene = Scene("@#.>..")
    custody.move(scene.give("dagger"), scene.hero.pack, scene.floor.pile_at(scene.cell(5, 0)))
    dummy(scene, 2, 0, "never_moves")
    read(scene, "scroll_of_door_and_stair_location")
    assert seen_row(scene) == "@# -  "
    read(scene, "scroll_of_magic_mapping")
    assert seen_row(scene) == "@#----"
    read(scene, "scroll_of_object_detection")
    assert seen_row(scene) == "@#---*"


def test_the_hallucinating_learn_nothing_of_what_they_watch():
    scene = Scene("@...")
    afflict(scene.hero, "hallucinating", 10)
    monster = dummy(scene, 2, 0, "never_moves")
    scene.floor.reveal_nature(monster, "trait:breeds")
    assert seen_row(scene) == "@.m."
    assert not scene.hero.knowledge.lore
    assert b"dummy" not in encode(scene.frames[scene.hero])
