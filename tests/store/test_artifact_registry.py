"""The database holds one whereabouts for each artifact, and the audit checks it is the true one."""

import pytest
from sqlalchemy.exc import IntegrityError

from barrowdeep.store.audit import artifact_problems, unregistered

STONE = "WHERE id = 'stone_of_lore'"
PACK_OF = "SELECT body FROM character_documents WHERE part = 'pack' AND character_id ="
SET_PACK = "UPDATE character_documents SET body = ({}) WHERE part = 'pack' AND character_id = {}"


@pytest.fixture(autouse=True)
def artifacts_everywhere(saved):
    ann, _ = saved.join("Ann", place="training_tower"), saved.join("Bob")
    saved.artifact("stone_of_lore", ann.pack)
    saved.artifact("orcrist", ann.floor.pile_at(ann.cell))
    saved.artifact("glamdring", next(iter(ann.floor.monsters)).pack)
    saved.item("dagger", ann.pack, inscription='"artifact":"anduril"')
    saved.save()


@pytest.mark.parametrize(
    "statement",
    [
        f"UPDATE artifacts SET floor_serial = 1 {STONE}",
        f"UPDATE artifacts SET state = 'pool' {STONE}",
        f"UPDATE artifacts SET state = 'lost' {STONE}",
        f"UPDATE artifacts SET holder_id = NULL {STONE}",
        f"UPDATE artifacts SET holder_id = 99 {STONE}",
        "INSERT INTO artifacts VALUES ('stone_of_lore', 'held', 2, NULL, 0, 0)",
        "DELETE FROM characters WHERE name = 'Ann'",
        "DELETE FROM floors WHERE depth = 1",
    ],
)
def test_the_database_refuses_two_places_or_none(saved, statement):
    before = saved.dump()
    with pytest.raises(IntegrityError):
        saved.sql(statement)
    assert saved.dump() == before


def test_the_audit_passes_packs_piles_and_monsters(saved):
    assert saved.database.call(artifact_problems) == []


def test_an_item_and_an_artifact_with_one_id_are_kept_apart(saved):
    bob = saved.world.characters[2]
    plain = saved.item("iron_crown", bob.pack)
    saved.save()
    assert saved.database.call(artifact_problems) == []

    massive = saved.artifact("iron_crown", bob.pack)
    saved.save()
    crowns = map(saved.reload().characters[2].pack.find, (plain.id, massive.id))
    assert [(crown.kind.id, crown.artifact) for crown in crowns] == [
        ("iron_crown", None),
        ("massive_crown", saved.content.artifacts["iron_crown"]),
    ]
    assert saved.database.call(artifact_problems, unregistered(saved.content)) == []


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        (
            SET_PACK.format(f"{PACK_OF} 1", 2),
            "stone_of_lore is registered with Ann, but is with Ann and with Bob",
        ),
        (
            SET_PACK.format(f"{PACK_OF} 2", 1),
            "stone_of_lore is registered with Ann, but is nowhere",
        ),
        (
            f"UPDATE artifacts SET holder_id = 2 {STONE}",
            "stone_of_lore is registered with Bob, but is with Ann",
        ),
        (
            "UPDATE artifacts SET state = 'pool', floor_serial = NULL WHERE id = 'glamdring'",
            "glamdring is registered in the pool, but is on training_tower:1",
        ),
        (
            SET_PACK.format("""'[{"artifact"'""", 2),
            "the pack document with Bob is damaged",
        ),
    ],
    ids=["doubled", "missing", "misplaced", "unregistered", "unreadable"],
)
def test_the_audit_finds(saved, tampering, problem):
    saved.sql(tampering)
    assert saved.database.call(artifact_problems) == [problem]
