"""A checkpoint is one transaction."""

import pytest
from sqlalchemy.exc import IntegrityError

from barrowdeep.rules.items import custody
from barrowdeep.store import checkpoints, tables
from barrowdeep.store.errors import WorldLostError
from barrowdeep.store.forms import floors
from tests.store.portrait import differences, portrait

OBSTACLES = {
    "sqlite": (
        "CREATE TRIGGER no_room BEFORE INSERT ON {} BEGIN SELECT RAISE(FAIL, 'no_room'); END",
        "DROP TRIGGER no_room",
    ),
    "postgresql": (
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
        " AS $$BEGIN RAISE check_violation USING MESSAGE = 'no_room'; END$$;"
        " CREATE TRIGGER no_room BEFORE INSERT ON {} EXECUTE FUNCTION refuse()",
        "DROP FUNCTION refuse CASCADE",
    ),
}


def drop_an_artifact(saved):
    """Since the last checkpoint, so that the next has rows for most tables."""
    player = saved.join("Hero", place="barrow_downs")
    stone = saved.artifact("stone_of_lore", player.pack)
    saved.save()
    custody.move(stone, player.pack, player.floor.pile_at(player.cell))
    saved.world.withdraw(player)


@pytest.mark.parametrize(
    "table",
    [tables.characters, tables.floor_documents, tables.map_memories, tables.artifact_history],
    ids=str,
)
def test_a_failure_part_way_writes_nothing_and_can_be_retried(saved, engine, table):
    drop_an_artifact(saved)
    before, checkpoint = saved.dump(), saved.checkpointer.take()
    obstacle, removal = OBSTACLES[engine]
    saved.sql(obstacle.format(table))
    with pytest.raises(IntegrityError, match="no_room"):
        saved.database.call(checkpoints.write, checkpoint)
    assert saved.dump() == before

    saved.sql(removal.format(table))
    saved.database.call(checkpoints.write, checkpoint)
    assert differences(portrait(saved.world), portrait(saved.reload())) == []


def test_writing_one_again_changes_nothing_even_after_a_later_one(saved):
    drop_an_artifact(saved)
    checkpoint = saved.checkpointer.take()
    saved.database.call(checkpoints.write, checkpoint)
    for name in ("Second", "Third"):
        before = saved.dump()
        saved.database.call(checkpoints.write, checkpoint)
        assert saved.dump() == before
        saved.join(name)
        saved.save()
    assert saved.sql("SELECT event FROM artifact_history WHERE artifact_id = 'stone_of_lore'") == [
        ("appeared",),
        ("found",),
        ("left",),
    ]


def test_one_is_refused_by_a_database_that_has_lost_the_one_before(saved):
    drop_an_artifact(saved)
    saved.sql("UPDATE world SET checkpoint = checkpoint - 1")
    before = saved.dump()
    with pytest.raises(WorldLostError, match="gone back from checkpoint 1 to 0"):
        saved.save()
    assert saved.dump() == before


def test_what_happens_while_one_is_being_written_is_not_in_it(saved):
    player = saved.join("Hero", place="barrow_downs")
    monster = next(iter(player.floor.monsters))
    monster.wounds[player.id] = monster.statuses["confused"] = 5
    monster.refresh()
    checkpoint, then = saved.checkpointer.take(), portrait(saved.world, {player.id})

    monster.wounds[player.id] = monster.statuses["confused"] = 9
    player.stats["str"] = player.statuses["confused"] = player.knowledge.deepest["orc_cave"] = 12
    player.knowledge.learn_spell("magic_missile")
    player.floor.locks[player.cell] = 3
    player.floor.set_terrain([monster.cell], "rubble")
    saved.database.call(checkpoints.write, checkpoint)
    assert differences(then, portrait(saved.reload(), {player.id})) == []


def test_one_that_could_not_be_taken_loses_nothing(saved, monkeypatch):
    drop_an_artifact(saved)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(floors, "save_contents", lambda floor: 1 / 0)
        saved.checkpointer.take()
    saved.save()
    assert differences(portrait(saved.world), portrait(saved.reload())) == []


def test_a_world_where_nothing_happens_writes_nothing(saved):
    drop_an_artifact(saved)
    saved.save()
    assert saved.checkpointer.take() is None


def test_a_floor_that_expires_after_it_was_drafted_is_not_written(saved):
    player = saved.join("Hero", place="barrow_downs")
    saved.save()
    world, floor = saved.world, player.floor
    world.withdraw(player)
    saved.draft(steps=9)
    assert floor not in world.journal.floors
    world.advance(world.now + 10**5)
    saved.save()
    assert saved.sql(f"SELECT count(*) FROM floors WHERE serial = {floor.serial}") == [(0,)]


def test_what_was_drafted_is_not_lost_when_the_rest_cannot_be_taken(saved, monkeypatch):
    drop_an_artifact(saved)
    saved.draft(steps=9)
    assert not saved.world.unsaved_players
    with monkeypatch.context() as patched, pytest.raises(TypeError):
        patched.setattr(checkpoints, "add_party_rows", None)
        saved.save()
    saved.save()
    assert differences(portrait(saved.world), portrait(saved.reload())) == []
