"""What is loaded is what was live."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as amended

from barrowdeep.rules.realm import ByFalling
from barrowdeep.rules.space.squares import random_square
from barrowdeep.store.audit import artifact_problems, unregistered
from tests.store.exploits import EXPLOITS, lacking
from tests.store.portrait import differences, maps, portrait
from tests.store.random_play import RandomPlay
from tests.store.saved_world import SavedWorld
from tests.store.small_world import small_content

# There is a checkpoint at least once a second.
CHECKPOINTS_IN_30_SECONDS = 30


def assert_same(saved):
    live, loaded = saved.world, saved.reload()
    in_play = {player.id for player in live.characters.values() if player.present}
    assert differences(portrait(live, in_play), portrait(loaded, in_play)) == []
    assert saved.database.call(artifact_problems, unregistered(live.content)) == []
    # Only the map of the floor that a character stands on may lag.
    lagging = {(floor.serial, player.id) for floor in live.floors for player in floor.players}
    settled = [
        {key: drawn for key, drawn in maps(world).items() if key not in lagging}
        for world in (live, loaded)
    ]
    assert differences(*settled) == []


@pytest.mark.parametrize(("engine", "seed"), [("sqlite", 1), ("sqlite", 2), ("postgresql", 3)])
def test_a_random_game_comes_back_whole_from_any_checkpoint(address, tmp_path, seed):
    saved = SavedWorld(address, seed, data=tmp_path)
    world, game = saved.world, RandomPlay(saved, seed)
    brief = amended(world.content.tuning, held_floor_seconds_per_depth=5, empty_floor_seconds=5)
    world.content = saved.content = replace(world.content, tuning=brief)
    wanted = {"BOUGHT", "SOLD", "KILLED", "REVIVED", "ARTIFACT_LENT"}
    wanted |= {"NOW_A_GHOST", "JOINED", "PARTY_ENDED", "IGNORING"}
    for step in range(5000):
        if step >= 900 and game.facts.keys() >= wanted:
            break
        game.step()
        saved.draft(steps=step % 7)
        if game.rng.random() < 0.3:
            saved.save()
            if game.rng.random() < 0.1:
                assert_same(saved)
    for player in game.players:
        world.withdraw(player)
    saved.save()
    assert_same(saved)
    saved.database.close()

    assert game.facts.keys() >= wanted
    assert any("STOLE" in fact for fact in game.facts), game.facts
    assert any(player.knowledge.spells_cast for player in game.players)
    assert world.last_floor_serial > len(world.floors), "no floor expired"


@pytest.mark.parametrize(("engine", "seed"), [("sqlite", 1), ("postgresql", 2)])
def test_the_far_world_and_the_endgame_come_back_whole_too(address, tmp_path, seed):
    saved = SavedWorld(address, seed, small_content(), tmp_path)
    for exploit in EXPLOITS:
        exploit(saved)
        saved.save()
        assert_same(saved)
    assert lacking(saved.reload()) == []

    game = RandomPlay(saved, seed)
    game.players += [player for player in saved.world.characters.values() if player.present]
    for step in range(240):
        game.step()
        if game.rng.random() < 0.3 or step % 40 == 39:
            saved.save()
        if step % 40 == 39:
            assert_same(saved)
    saved.database.close()


def test_a_map_is_saved_within_its_lag_even_if_nothing_more_happens(saved):
    player = saved.join("Hero", place="barrow_downs")
    for _ in range(3):
        player.floor.move(player, random_square(player.floor))
        saved.world.settle(player.floor)
        assert maps(saved.reload()) != maps(saved.world)
        for _ in range(CHECKPOINTS_IN_30_SECONDS):
            saved.save()
        assert differences(maps(saved.world), maps(saved.reload())) == []


def test_a_map_is_saved_for_a_visit_that_fell_between_two_checkpoints(saved):
    floor = saved.join("Resident", place="barrow_downs").floor
    saved.save()
    visitor = saved.join("Visitor", place="barrow_downs")
    floor.depart(visitor, ByFalling(1))
    saved.world.settle(floor)
    saved.save()

    key = floor.serial, visitor.id
    assert maps(saved.reload())[key] == maps(saved.world)[key]


@pytest.mark.parametrize("logs_out", [False, True])
def test_the_map_of_one_who_has_left_stays_small_through_later_checkpoints(saved, logs_out):
    world, visitor = saved.world, saved.join("Visitor", place="barrow_downs")
    floor = visitor.floor
    if logs_out:
        world.withdraw(visitor)
    else:
        floor.depart(visitor, ByFalling(1))
        world.settle(floor)
    saved.save()
    saved.join("Resident", place="barrow_downs")
    visitor.touch()
    saved.save()
    assert len(floor.memories[visitor.id]._terrain) < floor.grid.size // 10


def test_a_map_that_the_world_forgets_leaves_the_database(saved):
    player = saved.join("Hero", place="barrow_downs")
    saved.world.withdraw(player)
    saved.save()
    assert saved.sql("SELECT character_id FROM map_memories") == [(player.id,)]

    del player.floor.memories[player.id]
    saved.world.settle(player.floor)
    saved.save()
    assert saved.sql("SELECT character_id FROM map_memories") == []


def test_a_crash_keeps_the_floor_for_those_who_were_on_it(saved):
    player = saved.join("Hero", place="barrow_downs", depth=5)
    saved.save()
    world = saved.reload()
    world.advance(world.now + 2 * world.content.tuning.empty_floor_seconds)
    world.enter(world.characters[player.id])

    assert world.characters[player.id].position() == player.position()
