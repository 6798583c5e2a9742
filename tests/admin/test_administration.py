"""Each administrative command as it is typed. What players notice is tested over sockets."""

import csv
import io
import json
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime

import pytest
import typer

from barrowdeep.cli.admin.asking import seconds_in
from tests.admin.commands import PASSWORD, clean_environment, entry, newcomer, program


def names(rows):
    return [row["name"] for row in rows]


def test_an_account_s_life_and_its_trail_in_the_log(anywhere):
    admin, name = anywhere, newcomer(anywhere)
    new = f"{name}son"
    assert admin.json(f"account rename {name.lower()} {new}") == {"name": new, "was": name}
    assert admin.json(f"character rename {name} Zq{name}") == {"name": f"Zq{name}", "was": name}
    assert names(admin.json(f"account search zQ{name}")) == [new]
    assert admin.json("account search %") == []
    admin.json(f"account password {new} --password-stdin", stdin=b"a new secret\n")
    assert "not waiting" in admin.refusal(f"account approve {new}")

    ban = admin.json(f"account ban {new} --for 2d --reason 'spam\x1b\udcff'")
    left = datetime.fromisoformat(ban["until"]) - datetime.now(UTC)
    assert (ban["reason"], round(left.total_seconds() / 3600)) == ("spam", 48)
    admin.json(f"account mute {new}")
    shown = admin.json(f"account show {new}")
    assert (shown["state"], shown["mute"]) == ("banned", {"until": None, "reason": ""})
    assert [it["kind"] for it in admin.json("bans") if it["account"] == new] == ["ban", "mute"]
    admin.json(f"account unban {new}")

    admin.json(f"artifact grant narya Zq{name}")
    assert "use --yes" in admin.refusal(f"account delete {new}")
    assert admin.json(f"account delete {new} --yes")["characters"] == [f"Zq{name}"]
    assert entry(admin, "narya")["state"] == "pool"
    # It may be given the deleted one's id.
    assert admin.json(f"account show {newcomer(admin)}")["mute"] is None

    trail = admin.json(f"log {new}")
    assert [it["action"].removeprefix("account ") for it in trail] == [
        *("rename", "password", "ban", "mute", "unban", "delete")
    ]
    assert trail[0]["details"] == {"account": name, "new_name": new}
    assert all(it["finished"] and it["by"] for it in trail)
    assert not any(secret in admin.text("log") for secret in (PASSWORD, "a new secret"))


def test_addresses_and_invitations(anywhere):
    admin = anywhere
    assert admin.json("address ban 192.0.2.77/24 --for 1h")["address"] == "192.0.2.0/24"
    assert "as part of 192.0.2.0/24" in admin.refusal("address unban 192.0.2.5")
    assert "neither an address" in admin.refusal("address ban example.org")
    admin.json("address unban 192.0.2.0/24")
    assert [it for it in admin.json("bans") if it["address"]] == []

    made = admin.json("invitation create --uses 3 --note 'the club' --for 1w")
    assert [(it["note"], it["uses_left"]) for it in admin.json("invitation list")] == [
        ("the club", 3)
    ]
    admin.json(f"invitation revoke {made['id']}")
    assert admin.json("invitation list") == [] and made["code"] not in admin.text("log")


def test_helping_a_character_who_is_away(anywhere):
    admin, name = anywhere, newcomer(anywhere)
    start = admin.json(f"character show {name}")
    admin.json(f"character give {name} 'ration of FOOD' --count 7")
    admin.json(f"character give {name} gold --count 5000")
    admin.json(f"character level {name} 25 --yes")
    admin.json(f"character move {name} 'Barrow-Downs' --depth 3")
    now = admin.json(f"character show {name}")
    assert (now["level"], now["place"], now["depth"]) == (25, "barrow_downs", 3)
    assert now["gold"] == start["gold"] + 5000 and now["hp"] == now["max_hp"] > start["max_hp"]
    assert sum(it["count"] for it in now["items"]) == 7 + sum(it["count"] for it in start["items"])
    assert admin.json(f"character rescue {name}")["place"] == "bree"

    admin.json(f"unique set wight_king {name} SLAIN")
    uniques = admin.json(f"unique list --character {name}")
    assert [it["id"] for it in uniques if it["slain"]] == ["wight_king"]


def test_what_cannot_be_done_is_one_line_and_leaves_no_entry(live):
    name, other = newcomer(live), newcomer(live)
    live.json(f"character create {name} {name}solo --mode undervault")
    before = live.json("log")
    solo = {
        f"{verb} {name}solo {rest}": "solo run"
        for verb, rest in {
            "character give": "dagger",
            "character level": "2 --yes",
            "character move": "bree",
            "character rescue": "",
            "character revive": "",
            "artifact grant nenya": "",
            "unique set wight_king": "slain",
        }.items()
    }
    for line, wording in {
        **solo,
        f"account rename {name} {other.lower()}": "already an account",
        f"character rename {name} {other}": "already a character",
        f"character rename {name} '<b>'": "A name is",
        f"account unban {name}": "not banned",
        f"account kick {name}": "not connected",
        f"account ban {name} --for 7": "give a time",
        f"account ban {name} --reason {'x' * 301}": "300 characters",
        f"character revive {name}": "is alive",
        f"character level {name} 41 --yes": "1 to 40",
        f"character level {name} 2": "use --yes",
        f"character give {name} dagger --count 500": "One slot holds",
        f"character move {name} barrow_downs --depth 900": "runs from depth",
        f"character move {name} undervault": "ranked",
        "floor reset barrow_downs 2 --yes": "No such floor",
        "floor reset undervault 1 --yes": "solo runs",
        "floor reset barrow_downs 2": "use --yes",
        "artifact repair": "use --yes",
        "shutdown": "use --yes",
        "shutdown --cancel": "No shutdown",
        "broadcast ' '": "nothing",
    }.items():
        assert wording in live.refusal(line), line
    assert live.json("log") == before


def test_an_artifact_s_filters_history_and_export(anywhere, tmp_path):
    admin, name = anywhere, newcomer(anywhere)
    admin.json("artifact bar vilya")
    admin.json(f"artifact grant vilya {name}")
    for filters in f"--holder {name}", "--barred", "--state HELD --known --search VILY":
        assert [it["id"] for it in admin.json(f"artifact list {filters}")] == ["vilya"]
    admin.json("artifact release vilya")
    history = admin.json("artifact show vilya")["history"]
    assert [(it["event"], it["character"]) for it in history] == [
        *(("appeared", None), ("found", name), ("returned", name))
    ]
    assert not admin.json("artifact unbar vilya")[0]["barred"]

    (row,) = (it for it in admin.json("artifact export") if it["id"] == "vilya")
    assert (row["times_found"], row["last_finder"]) == (1, name)
    admin.json(f"artifact export {tmp_path}/all.JSON")
    assert row in json.loads((tmp_path / "all.JSON").read_text())
    assert "use --yes" in admin.refusal(f"artifact export {tmp_path}/all.JSON")


def test_a_spreadsheet_runs_nothing_in_an_export(admin):
    admin.overlay("""[artifact.sting]\nname = '=HYPERLINK("x", "y")'""")
    admin.json("account create Ann --password-stdin")
    rows = csv.DictReader(io.StringIO(admin.text("artifact export")))
    assert next(it["name"] for it in rows if it["id"] == "sting") == """'=HYPERLINK("x", "y")"""


def test_a_repair_destroys_stray_copies_and_keeps_the_true_one(admin):
    forger, holder, finder = (newcomer(admin) for _ in range(3))
    admin.json(f"artifact grant sting {holder}")
    admin.json(f"artifact grant orcrist {finder}")
    with closing(sqlite3.connect(admin.data / "world.db")) as database, database:
        database.executescript("""
            UPDATE character_documents SET body = (
                SELECT body FROM character_documents WHERE character_id = 2 AND part = 'pack'
            ) WHERE character_id = 1 AND part = 'pack';
            UPDATE artifacts SET state = 'pool', holder_id = NULL WHERE id = 'orcrist';
            UPDATE artifacts SET state = 'held', holder_id = 1 WHERE id = 'aeglos';
        """)
    assert admin.run("artifact audit")[0] == 1
    assert admin.json("artifact repair --yes") == {
        "problems": [],
        "repairs": [
            "registered aeglos in the pool",
            f"registered orcrist with {finder}",
            f"destroyed a copy of sting with {forger}",
            f"registered sting with {holder}",
        ],
    }
    assert "sting" in admin.text(f"character show {holder}")
    assert "sting" not in admin.text(f"character show {forger}")


def test_the_message_of_the_day_and_the_status(anywhere):
    typed = "\ufeffWelcome!\r\n\r\nBe kind.\r\n".encode()
    anywhere.json("motd set -", stdin=typed)
    assert anywhere.text("motd show") == "Welcome!\nBe kind.\n"
    assert anywhere.json("motd clear") == {"motd": ""}
    assert anywhere.json("status")["accounts"] == len(anywhere.json("account list"))


def test_what_needs_a_server_says_so(admin):
    admin.json("account create Ann --password-stdin")
    for line in "top", "broadcast hello", "shutdown --yes", "account kick Ann":
        assert admin.refusal(line) == "The server is not running."
    (admin.data / "server.toml").write_text("registration = 'maybe'")
    assert "registration" in admin.refusal("reload")


def test_the_shell_completes_commands_and_names(live):
    name = newcomer(live)

    def completed(*words):
        line = ["barrowdeep-admin", *words]
        variables = clean_environment() | {
            "_BARROWDEEP_ADMIN_COMPLETE": "complete_bash",
            "COMP_WORDS": " ".join(line),
            "COMP_CWORD": str(len(words)),
            "BARROWDEEP_DATA": str(live.data),
        }
        return subprocess.check_output([program(line[0])], env=variables, text=True).split()

    assert completed("artifact", "re") == ["release", "repair"]
    assert name in completed("account", "ban", "Too")


def test_times_as_people_type_them():
    typed = ("0", "90s", "15 min", "1.5H", "7 days", "2w")
    assert [seconds_in(each) for each in typed] == [0, 90, 900, 5400, 604_800, 1_209_600]
    for unclear in "7", "1 month", "1ms", "-1d", "9999999w", "":
        with pytest.raises(typer.BadParameter):
            seconds_in(unclear)


def test_a_level_can_be_set_even_where_it_comes_by_training(live):
    name = newcomer(live)
    live.json(f"character create {name} {name}born --race 'Kairn Elf' --class Ranger")
    live.json(f"character level {name}born 9 --yes")
    live.json(f"character give {name}born rune_of_lifegiving")
    now = live.json(f"character show {name}born")
    assert (now["level"], now["hp"]) == (9, now["max_hp"])
    assert "a Scroll of Lifegiving" in [it["name"] for it in now["items"]]
