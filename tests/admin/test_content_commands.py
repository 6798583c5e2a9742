"""`content` and `simulate`, which need no world."""

import json
import subprocess

import pytest

from tests.admin.commands import clean_environment, program
from tests.support.scene import built_in_content

FEELINGS = {"boring", "special", "challenge", "somewhat_dangerous", "danger", "terrifying"}
# Small floors are quick to make, and size has no part in who is on one.
SMALL_CAVE = "[dungeon.orc_cave]\nwidth = 44\nheight = 22\nmonsters = 3\nitems = 0\ngold = 0\n"


def test_dungeons_name_their_boss_and_artifact(admin):
    rows = {row.pop("id"): row for row in admin.json("content show dungeons")}
    assert rows["barrow_downs"] == {
        "name": "The Barrow-Downs",
        "first_depth": 1,
        "last_depth": 35,
        "boss": "The Wight-King",
        "artifact": "The Stone of Lore",
        "advised_level": built_in_content().dungeons["barrow_downs"].advised_level,
        "laws": [],
    }
    assert (rows["orc_cave"]["boss"], rows["orc_cave"]["artifact"]) == ("Azog", None)
    assert rows["training_tower"]["boss"] is None
    assert not admin.data.exists()


@pytest.mark.parametrize("what", ["monsters", "items", "artifacts", "spells", "classes", "races"])
def test_every_entry_is_shown(admin, what):
    rows = admin.json(f"content show {what.upper()}")
    assert sorted(row["id"] for row in rows) == sorted(getattr(built_in_content(), what))
    assert all(row["name"] and "~" not in row["name"] for row in rows)
    assert len(admin.text(f"content show {what}").splitlines()) == 1 + len(rows)


@pytest.mark.parametrize(
    "what", ["dungeons", "monsters", "items", "artifacts", "spells", "classes"]
)
def test_tables_break_no_word_at_80_columns(admin, monkeypatch, what):
    rows = admin.json(f"content show {what}")
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("COLUMNS", "80")
    table = admin.text(f"content show {what}")
    assert "──" in table and max(map(len, table.splitlines())) <= 80
    assert {word for row in rows for word in row["name"].split()} <= set(table.split())


def test_a_locale_without_accents_is_no_obstacle(tmp_path):
    command = [program("barrowdeep-admin"), "--data", tmp_path, "content", "show", "monsters"]
    environment = clean_environment() | {"PYTHONIOENCODING": "ascii"}
    assert b"Ugl?k" in subprocess.check_output(command, env=environment)


def test_check_lists_every_mistake(admin):
    report = admin.json("content check")
    assert report["problems"] == report["warnings"] == []
    admin.overlay('[monster.azog]\nabilities = ["nope"]\n[item.dagger]\ncategory = "swrd"\n')
    status, out, err = admin.run("--json content check")
    problems = json.loads(out)["problems"]
    assert (status, err) == (1, f"{problems[0]} (and 1 more)\n")
    assert [problem.split(": ")[1:3] for problem in problems] == [
        ["item.dagger", "category"],
        ["monster.azog", "abilities"],
    ]
    assert "mine.toml: item.dagger" in admin.refusal("simulate boss orc_cave")


@pytest.mark.parametrize("wild", ["[]", '["marble_floor"]'])
def test_check_warns_of_a_dungeon_that_cannot_be_entered(admin, wild):
    gate_moved = 'terrain.orc_cave_entrance.leads_to = "barrow_downs"\n'
    admin.overlay(f'{gate_moved}dungeon.orc_cave.wild = ["wild_hills"]')
    assert admin.json("content check")["warnings"] == []
    admin.overlay(f"{gate_moved}dungeon.orc_cave.wild = {wild}")
    assert "Warning: dungeon.orc_cave: it has no entrance" in admin.text("content check")


def test_the_stone_drops_one_time_in_three_and_else_a_stat_potion(admin):
    kills = admin.json("simulate boss 'the barrow-downs' --count 900 --seed 1")
    assert len(kills) == 900
    assert kills[0].keys() == {"artifacts", "stat_potion", "other_items", "other_artifacts"}
    outcomes = [(kill["artifacts"], kill["stat_potion"]) for kill in kills]
    stones = outcomes.count((["The Stone of Lore"], False))
    assert 250 < stones < 350 and outcomes.count(([], True)) == 900 - stones


@pytest.mark.parametrize("boss", ["barrow_downs --artifact-taken", "ORC_CAVE"])
def test_without_an_artifact_to_give_a_boss_always_drops_a_stat_potion(admin, boss):
    kills = admin.json(f"simulate boss {boss} --count 300 --seed 1")
    assert [(kill["artifacts"], kill["stat_potion"]) for kill in kills] == [([], True)] * 300
    assert "Stone of Lore" not in str(kills)


def test_azog_is_on_a_quarter_of_final_floors(admin):
    admin.overlay(SMALL_CAVE)
    floors = admin.json("simulate floors 'Orc Cave' --depth 23 --count 400 --seed 1")
    assert floors[0].keys() == {"feeling", "boss", "uniques", "monsters"}
    assert {floor["feeling"] for floor in floors} <= FEELINGS
    assert all(floor["boss"] is ("Azog" in floor["uniques"]) for floor in floors)
    assert 70 < sum(floor["boss"] for floor in floors) < 130


@pytest.mark.parametrize(
    ("where", "bosses"),
    [
        ("orc_cave --depth 22", set()),
        ("barrow_downs --depth 23", set()),
        ("barrow_downs --depth 34", set()),
        ("barrow_downs --depth 35", {"The Wight-King"}),
    ],
)
def test_a_boss_is_on_its_final_floor_and_no_other(admin, where, bosses):
    for floor in admin.json(f"simulate floors {where} --count 20 --seed 1"):
        assert {"Azog", "The Wight-King"}.intersection(floor["uniques"]) == bosses
        assert floor["boss"] is bool(bosses)


def test_a_seed_repeats_a_run(admin):
    line = "simulate floors training_tower --count 20 --seed"
    assert admin.json(f"{line} 1") == admin.json(f"{line} 1") != admin.json(f"{line} 2")


def test_a_characters_figures(admin):
    mage = admin.json("simulate character --race ELF --class mage --level 5")
    assert mage.keys() == {"title", "exp_to_advance", "blows", "str", "dex", "weapon", "max_hp"}
    assert (mage["title"], mage["exp_to_advance"]) == ("Trickster-3", 100 * 1.2 * 1.3)

    warrior = "simulate character --race human --class warrior --level 40"
    best = admin.json(f"{warrior} --str 18/100 --dex 118 --weapon Dagger")
    assert (best["blows"], best["exp_to_advance"]) == (4, None)
    assert admin.json(f"{warrior} --str 3 --dex 118 --weapon 'battle axe'")["blows"] == 1


@pytest.mark.parametrize(
    ("line", "wording"),
    [
        ("content show hats", "choose from dungeons"),
        ("simulate floors moria", "no dungeon called 'moria'"),
        ("simulate floors orc_cave --depth 9", "has depths 10 to 23"),
        ("simulate floors orc_cave --count 0", "--count"),
        ("simulate boss training_tower", "has no boss"),
        ("simulate character --race dwarf --class mage", "not a pairing"),
        ("simulate character --race elf --class mage --level 41", "--level"),
        ("simulate character --race elf --class mage --str 18/101", "A stat is"),
        ("simulate character --race elf --class mage --weapon robe", "no weapon called"),
    ],
)
def test_each_failure_is_one_line(admin, line, wording):
    assert wording in admin.refusal(line)
