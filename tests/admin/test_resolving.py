"""A host removes or renames content that the world uses, and resolves it."""

import re
from pathlib import Path

import pytest
from sqlalchemy import func

from barrowdeep.content.loading import SECTIONS, load_content
from barrowdeep.rules.bands.guild import disband
from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.rules.statuses import afflict
from barrowdeep.store.errors import StoreError
from barrowdeep.store.safekeeping.mending import Mending
from barrowdeep.store.tables import characters, metadata
from tests.admin.storage import aim_at
from tests.kairn.venture import recruit
from tests.store.exploits import EXPLOITS
from tests.store.portrait import differences, portrait
from tests.store.saved_world import SavedWorld, dump
from tests.store.small_world import small_content

MINE = """
[race.ent]
name = "Ent"
description = "Slow."
hit_die = 20
body_weight = 900
classes = ["warrior"]

[item.acorn]
name = "Acorn~"
category = "food"
colour = "brown"
cost = 1
effects = [{ kind = "heal", amount = 1 }]

[artifact.twig]
name = "Twig"
description = "A twig."
base = "dagger"
depth = 1
cost = 1

[status.mossy]
label = "Mossy"
begins = "Moss grows."
ends = "It falls off."

[terrain.loam]
name = "loam"
glyph = "."
colour = "brown"

[monster.treeling]
name = "Huorn"
description = "Angry."
glyph = "H"
colour = "green"
level = 1
hp = 9
ac = 1
exp = 1

[dungeon.grove]
name = "The Grove"
description = "Trees."
first_depth = 1
last_depth = 2
ground = "loam"
wall = "granite"
builders = { cave = 1 }
width = 30
height = 22
monsters = 1
"""
IDS = ["artifact.twig", "dungeon.grove", "item.acorn", "monster.treeling", "race.ent"]
IDS += ["status.mossy", "terrain.loam"]


@pytest.fixture
def admin(admin, address, monkeypatch):
    """Its world has used all of MINE, which has then been removed."""
    admin.overlay(MINE)
    saved = SavedWorld(address, content=load_content(admin.data / "content"), data=admin.data)
    ann, bob = saved.join("Ann", place="grove"), saved.join("Bob", place="training_tower")
    ann.race = saved.content.races["ent"]
    afflict(ann, "mossy", 50)
    saved.artifact("twig", ann.pack)
    saved.artifact("sting", ann.pack)
    saved.artifact("orcrist", ann.floor.pile_at(ann.cell))
    saved.item("acorn", ann.locker, count=3)
    saved.item("acorn", bob.floor.pile_at(bob.cell))
    treeling = spawn_beside(bob.floor, saved.content.monsters["treeling"], bob.cell, 9)
    saved.artifact("glamdring", treeling.pack)
    saved.save()
    saved.database.close()
    aim_at(address, monkeypatch)
    return admin


def artifacts(admin):
    return {it["id"]: it["holder"] for it in admin.json("artifact list") if it["state"] != "pool"}


@pytest.mark.parametrize("engine", ["sqlite"])
def test_all_that_is_missing_is_named_and_can_be_dropped(admin, address):
    before = dump(address)
    refusal = admin.refusal("who")
    assert f"uses {', '.join(IDS)}, which" in refusal and "content resolve" in refusal
    plan = admin.json("content resolve --dry-run")
    assert [entry["id"] for entry in plan["missing"]] == IDS
    assert plan["missing"][2] == {"id": "item.acorn", "uses": 2, "fate": "destroyed"}
    for options, wording in [
        ("--yes", "--replace race.ent=ID"),
        ("--replace race.ent=human", "--yes"),
        ("--replace race.ent=orc_king --yes", "has no race.orc_king"),
        ("--replace race.human=elf --yes", "still defines"),
        ("--replace ent --yes", "expected SECTION.OLD=NEW"),
        ("--replace race.ent=human --replace item.acorn=dagger --yes", "in stacks"),
        ("--replace race.ent=human --replace artifact.twig=sting --yes", "two of artifact.sting"),
    ]:
        assert wording in admin.refusal(f"content resolve {options}")
    assert dump(address) == before

    report = admin.json("content resolve --replace Race.Ent=Human --yes")
    assert report["floors_discarded"] == 1 and dump(Path(report["backup"])) == before
    ann = admin.json("character show Ann")
    assert (ann["race"], ann["place"]) == ("Human", "bree") and "Twig" not in str(ann)
    assert artifacts(admin) == {"sting": "Ann"} and admin.json("artifact audit")["problems"] == []
    assert "content resolve" in str(dump(address)["admin_log"])
    assert admin.text("content resolve") == "The world uses nothing that is missing.\n"


@pytest.mark.parametrize("engine", ["postgresql"])
def test_or_given_stand_ins(admin):
    stand_ins = ["aeglos", "orc_cave", "ration_of_food", "fruit_bat", "elf", "blessed", "dirt"]
    options = " ".join(f"--replace {old}={new}" for old, new in zip(IDS, stand_ins, strict=True))
    admin.json(f"content resolve {options} --yes")
    assert admin.json("character show Ann")["place"] == "orc_cave"
    assert artifacts(admin) == {"sting": "Ann", "aeglos": "Ann", "glamdring": None}
    assert admin.json("artifact audit")["problems"] == []


def mended(saved, name, column, section, stand_in=None):
    """The character's row, had that column named something that is gone. Nothing is kept."""
    with saved.database.home.engine.connect() as connection:
        connection.execute(characters.update().filter_by(name=name).values({column: "gone"}))
        replacements = {f"{section}.gone": stand_in} if stand_in else {}
        Mending(connection, saved.content, replacements).apply(connection)
        return connection.execute(characters.select().filter_by(name=name)).one()


def test_nobody_is_moved_to_another_land_or_another_game(tmp_path):
    saved = SavedWorld(tmp_path / "world.db", 1, content := small_content())
    kairn = next(each.id for each in content.dungeons.values() if each.land == "kairn")
    races, classes, solo = content.races, content.classes, content.modes["undervault"]
    saved.world.create_character(1, "Born", races["kairn_human"], classes["kairn_thief"])
    saved.world.create_character(1, "Solo", races["half_elf"], classes["seeker"], solo)
    saved.join("Visitor", place=kairn)
    saved.join("Hero", place="orc_cave", depth=10)
    saved.save()

    court = content.start_town("kairn").id
    assert mended(saved, "Born", "place", "town").place == court
    assert mended(saved, "Visitor", "place", "dungeon").place == court
    assert mended(saved, "Hero", "place", "dungeon").place == "bree"
    for name, column, section, good, bad in [
        ("Born", "race", "race", "kairn_human", "human"),
        ("Born", "class_", "class", "kairn_cleric", "warrior"),
        ("Hero", "race", "race", "elf", "kairn_human"),
        ("Hero", "class_", "class", "mage", "kairn_thief"),
        ("Hero", "class_", "class", "mage", "seeker"),
        ("Hero", "mode", "mode", "one_life", "undervault"),
        ("Hero", "place", "dungeon", "barrow_downs", kairn),
        ("Hero", "place", "dungeon", "barrow_downs", "undervault"),
        ("Visitor", "place", "dungeon", kairn, "barrow_downs"),
        ("Solo", "place", "dungeon", "undervault", "barrow_downs"),
        ("Solo", "class_", "class", "seeker", "warrior"),
        ("Solo", "mode", "mode", "undervault_daily", "normal"),
    ]:
        assert getattr(mended(saved, name, column, section, good), column) == good
        with pytest.raises(StoreError, match=f"{section}.{bad}"):
            mended(saved, name, column, section, bad)
    saved.database.close()


def lead_a_band(saved):
    """With one companion, and another on the guild's roll."""
    leader = saved.join("Leader", place="styrtlan", depth=0)
    recruit(leader, "cleric")
    disband(leader.band)
    saved.artifact("aeglos", recruit(leader, "fighter").pack)


@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_renaming_reaches_every_place_where_a_world_names_content(address):
    """Fails when a document gains a field that names content, and `Mender` has not been told."""
    saved = SavedWorld(address, 1, content := small_content())
    for exploit in EXPLOITS:
        exploit(saved)
    lead_a_band(saved)
    saved.save()
    expected = portrait(saved.reload())
    sections = ("item", "ego", "artifact", "monster", "spell", "status", "terrain", "race", "class")
    # An id of one word can as well be the name of a field or a slot.
    ids = [(it, each) for it in sections for each in getattr(content, SECTIONS[it]) if "_" in each]
    names = {each for _, each in ids}

    def aged(body):
        return re.sub(r'"(\w+)"', lambda it: f'"was_{it[1]}"' if it[1] in names else it[0], body)

    def age_all(connection):
        connection.connection.create_function("aged", 1, aged)
        for table in metadata.tables.values():
            for column in {"body", "condition", "chronicle"}.intersection(table.c.keys()):
                connection.execute(table.update().values({column: func.aged(table.c[column])}))

    saved.database.call(age_all)
    assert "was_kairn_cleric" in str(saved.dump()["guild_rolls"])
    assert str(saved.dump()).count('"was_') > 100
    replacements = {f"{section}.was_{each}": each for section, each in ids}
    saved.database.call(saved.database.call(Mending, content, replacements).apply)
    assert re.findall(r'.{30}"was_\w+', str(saved.dump())) == []
    assert differences(expected, portrait(saved.reload())) == []
    saved.database.close()
