"""The commands about a world, which must behave alike whether or not its server is running."""

import asyncio
import json
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from barrowdeep.admin import control
from barrowdeep_client.connection import Connection
from barrowdeep_protocol.frames import Frame
from tests.admin.commands import PASSWORD, clean_environment, entry, newcomer, program

ARTIFACT_KEYS = {"id", "name", "state", "holder", "floor", "known", "barred"}
CHARACTER_KEYS = {"name", "level", "exp", "gold", "place", "x", "y", "items"} | {
    *("account", "race", "class", "mode", "hp", "max_hp", "lives", "online", "depth"),
    *("ghost", "fate", "locker", "companions", "companion_items"),
}


def test_accounts_and_characters(either):
    assert either.json("account create Bilbo --password-stdin") == [{"name": "Bilbo"}]
    made = either.json(
        "character create BILBO 'Old Took' --race 'HALF-elf' --class Mage --mode one_life"
    )

    assert made.keys() == CHARACTER_KEYS
    assert (made["name"], made["account"], made["race"]) == ("Old Took", "Bilbo", "Half-Elf")
    assert (made["level"], made["exp"], made["place"], made["online"]) == (1, 0, "bree", False)
    assert (made["mode"], made["lives"]) == ("One life", 1)
    assert "beginners_magick" in [item["kind"] for item in made["items"]]
    assert either.json("character show 'old took'") == made
    (row,) = (row for row in either.json("account list") if row["name"] == "Bilbo")
    assert (row.keys(), row["characters"]) == ({"name", "characters", "created", "state"}, 1)
    assert "Old Took" not in either.text("who")


def test_granting_and_releasing(either):
    first, second = newcomer(either), newcomer(either)
    (granted,) = either.json(f"artifact grant 'the STONE of lore' {first.lower()}")
    assert granted.keys() == ARTIFACT_KEYS
    assert (granted["name"], granted["state"]) == ("The Stone of Lore", "held")
    assert granted["holder"] == first and granted == entry(either, "stone_of_lore")

    refusal = either.refusal(f"artifact grant STONE_OF_LORE {second}")
    assert refusal == f"The Stone of Lore is held by {first}; release it first."
    assert either.json("artifact audit") == {"problems": []}
    assert "stone_of_lore" in either.text(f"--json character show {first}")

    (released,) = either.json("artifact release stone_of_lore")
    assert (released["state"], released["holder"]) == ("pool", None)
    assert "stone_of_lore" not in either.text(f"--json character show {first}")
    assert either.json("artifact audit") == {"problems": []}


def test_deleting_a_character_frees_its_name_and_its_artifacts(either):
    name = newcomer(either)
    either.json(f"artifact grant sting {name}")
    assert "use --yes" in either.refusal(f"character delete {name}")
    assert entry(either, "sting")["holder"] == name

    assert either.json(f"character delete {name.upper()} --yes") == {"deleted": name}
    assert entry(either, "sting")["state"] == "pool"
    assert either.json("artifact audit") == {"problems": []}
    assert "no character called" in either.refusal(f"character delete {name} --yes")
    reborn = either.json(f"character create {name} {name} --race elf --class mage")
    assert not any(item["artifact"] for item in reborn["items"])


def test_an_item_is_not_taken_for_the_artifact_with_the_same_id(live):
    name = newcomer(live)
    for typed in ("iron_crown", "'Iron Crown'", "'The Massive Iron Crown'"):
        refusal = live.refusal(f"artifact grant {typed} {name}")
        assert refusal.startswith("The Massive Iron Crown exists in any number")
    assert "no artifact called" in live.refusal(f"artifact grant dagger {name}")
    names = [
        next(row["name"] for row in live.json(f"content show {what}") if row["id"] == "iron_crown")
        for what in ("items", "artifacts")
    ]
    assert names == ["Iron Crown", "The Massive Iron Crown"]


def test_each_failure_is_one_line_and_changes_nothing(either):
    name = newcomer(either)
    before = either.json("account list")
    for line, wording in {
        f"account create {name.upper()} --password-stdin": "already an account",
        "account create 'two\nlines' --password-stdin": "A name is",
        "account create Frodo": "use --password-stdin",
        "character create nobody Sam --race human --class mage": "no account called 'nobody'",
        f"character create {name} {name} --race human --class mage": "already a character",
        f"character create {name} Sam --race ent --class mage": "The races are Human",
        f"character create {name} Sam --race dwarf --class mage": "Warrior or Priest",
        f"character create {name} Sam --race dwarf": "Warrior or Priest",
        "character show '\x1b[2J\udcff'": "no character called",
        f"character show {'x' * 70_000}": "too long|no character",
        f"artifact grant orcrst {name}": "try orcrist",
        "artifact grant orcrist nobody": "no character called 'nobody'",
        "artifact release ''": "no artifact",
        "artifact melt": "No such command",
    }.items():
        refusal = either.refusal(line)
        assert refusal.isprintable() and any(part in refusal for part in wording.split("|"))
    create = "account create Frodo --password-stdin"
    assert "8 to 256" in either.refusal(create, stdin=b"")
    assert "UTF-8" in either.refusal(create, stdin=b"caf\xe9 au lait\n")
    assert either.json("account list") == before


def test_the_audit_exits_1_on_a_problem_and_a_release_mends_it(either):
    name = newcomer(either)
    with closing(sqlite3.connect(either.data / "world.db")) as database, database:
        database.execute(
            "UPDATE artifacts SET state = 'held', holder_id = "
            "(SELECT id FROM characters WHERE name = ?) WHERE id = 'aeglos'",
            [name],
        )
    status, out, err = either.run("artifact audit --json")
    assert (status, err) == (1, "The audit found 1 problem.\n")
    assert json.loads(out) == {"problems": [f"aeglos is registered with {name}, but is nowhere"]}

    either.json("artifact release aeglos")
    assert either.text("artifact audit") == "Every artifact is where the registry says.\n"


def test_only_the_owner_can_reach_the_world(either):
    newcomer(either)
    paths = [either.data, *either.data.iterdir()]
    assert either.data / "world.db" in paths
    assert [path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


async def test_a_character_in_play_is_listed_and_hears_of_a_grant(server, live):
    assert (live.data / control.SOCKET_NAME).is_socket()
    name = newcomer(live)
    client = await Connection.open(server[1])
    await client.login(name, PASSWORD)
    await client.play(name)
    assert live.json("who") == [
        {"account": name, "character": name, "level": 1, "place": "bree", "depth": 0}
    ]

    assert live.refusal(f"character delete {name} --yes") == f"{name} is in play."
    live.json(f"artifact grant Glamdring {name}")
    frame = None
    async with asyncio.timeout(30):
        while not (isinstance(frame, Frame) and "Glamdring" in repr(frame.items)):
            frame = await client.receive()
    assert "Glamdring" in repr(frame.lines)
    await client.close()
    # The answer came after the commit.
    with closing(sqlite3.connect(live.data / "world.db")) as database:
        query = "SELECT state FROM artifacts WHERE id = 'glamdring'"
        assert database.execute(query).fetchone() == ("held",)


def test_only_creating_an_account_creates_a_world(admin):
    assert admin.refusal("who").startswith(f"There is no world in {admin.data}")
    assert not admin.data.exists()


def test_a_socket_left_by_a_crash_is_no_obstacle(admin):
    admin.json("account create Ann --password-stdin")
    control.listen(admin.data).close()
    assert admin.json("who") == []


def test_a_server_that_hangs_up_is_reported():
    ours, theirs = socket.socketpair()
    theirs.close()
    with pytest.raises(control.AdminError, match="did not answer"):
        control.ask(ours, "who")


def test_a_damaged_world_is_one_line(admin):
    admin.json("account create Ann --password-stdin")
    with closing(sqlite3.connect(admin.data / "world.db")) as database:
        database.execute("DROP TABLE floor_documents")
    assert "no such table" in admin.refusal("artifact list")


def test_the_installed_program_serves_several_at_once_on_a_new_world(tmp_path):
    base = [program("barrowdeep-admin"), "--data", tmp_path / "world", "--json", "account"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = {"text": True, "env": clean_environment(), **pipes}
    rivals = [
        subprocess.Popen([*base, "create", "Ann", "--password-stdin"], **options) for _ in "ab"
    ]
    for rival in rivals:
        rival.stdin.write(f"{PASSWORD}\r\n")
        rival.stdin.flush()
    outcomes = sorted((*rival.communicate(), rival.returncode) for rival in rivals)
    assert outcomes == [
        ("", "There is already an account called Ann.\n", 1),
        ('[{"name": "Ann"}]\n', "", 0),
    ]
