"""The bot plays, fairly and repeatably, in process and over a socket."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from barrowdeep.bench.player import adventurer, duel, journey, remote
from barrowdeep.bench.player.adventurer.mind import Adventurer
from barrowdeep.bench.player.bot import Orders
from barrowdeep.bench.player.outfitting import outfit
from barrowdeep.bench.player.table import Table
from barrowdeep.cli.bench import app
from barrowdeep.cli.failures import run
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.player import Whereabouts
from barrowdeep_client.connection import Connection
from tests.support.props import CONTENT
from tests.support.server import DEADLINE, ServerProcess

HUMAN = CONTENT.races["human"]
DOCS = Path(__file__).parents[2] / "docs"


def plan(class_, hours, **more):
    return journey.Journey(HUMAN, CONTENT.classes[class_], CONTENT.modes["normal"], hours, **more)


def bench(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        run(app, "barrowdeep-bench", list(arguments))
    return end.value.code or 0, *capsys.readouterr()


@pytest.mark.parametrize("class_", HUMAN.classes)
def test_every_class_soon_gains_levels_with_nothing_going_wrong(class_):
    report = journey.run(CONTENT, plan(class_, 0.1), seed=1)
    assert report["faults"] == []
    assert report["level_hours"][1] < 3 / 60
    assert report["level"] >= 3


def test_a_short_journey_reaches_depth_five(capsys):
    status, out, _ = bench(capsys, "journey", "--class", "Warrior", "--hours", "0.6", "--json")
    [report] = json.loads(out)
    assert status == 0
    assert {"class", "level", "deepest", "bosses", "deaths", "game_hours"} <= report.keys()
    assert report["errors"] == 0
    assert report["deepest"] >= 5 and report["level"] >= 9


def test_a_run_can_end_at_a_level(capsys):
    status, out, _ = bench(capsys, "journey", "--class", "rogue", "--until-level", "3", "--json")
    [report] = json.loads(out)
    assert status == 0
    assert report["level"] >= 3 and report["game_hours"] == round(report["level_hours"][2], 2)


def test_a_run_replays_from_its_seed_in_another_process():
    arguments = ["journey", "--class", "priest", "--seed", "5", "--hours", "0.15", "--json"]
    again = subprocess.run(
        [sys.executable, "-c", "from barrowdeep.cli.bench import main; main()", *arguments],
        env=os.environ | {"PYTHONHASHSEED": "77"},
        capture_output=True,
        check=True,
    )
    report = journey.run(CONTENT, plan("priest", 0.15), seed=5)
    assert json.loads(again.stdout) == [report]
    assert journey.run(CONTENT, plan("priest", 0.01), seed=6)["digest"] != report["digest"]


def test_the_bot_imports_nothing_that_holds_the_live_world():
    formulas = {
        "barrowdeep.rules.characters.tables",
        "barrowdeep.rules.timing.clock.TURN",
        "barrowdeep.rules.timing.clock.turn_length",
        "barrowdeep.rules.floor.turn_seconds",
        "barrowdeep.grid.grid.Bytes",
        "barrowdeep.grid.routes.first_step",
    }
    public = ("barrowdeep.content", "barrowdeep.bench.player.adventurer", *formulas)
    public += ("barrowdeep.bench.player.bot",)
    imported = [
        f"{node.module}.{name.name}"
        for path in Path(adventurer.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("barrowdeep.")
        for name in node.names
    ]
    assert imported
    assert [name for name in imported if not name.startswith(public)] == []


def seated(table, name, **orders):
    player = table.world.create_character(1, name, HUMAN, CONTENT.classes["warrior"])
    return table.seat(player, Adventurer(CONTENT, Orders(**orders))).player


def test_a_follower_joins_its_leader_and_keeps_with_it():
    table = Table(CONTENT, 3)
    leader = seated(table, "Ann", followers=("Bob",))
    follower = seated(table, "Bob", leader="Ann")
    together = 0
    for _ in range(30):
        table.play(10)
        if follower.floor is leader.floor and leader.floor.depth:
            together += leader.floor.grid.distance(leader.cell, follower.cell) <= 12
    assert follower.party is leader.party is not None
    assert together >= 15
    assert follower.exp > 0


def test_a_ghost_finds_a_temple():
    table = Table(CONTENT, 1)
    player = seated(table, "Ann")
    table.play(60)
    hurt(player, 1000, None, None)
    table.world.settle(player.floor)
    assert player.ghost
    table.play(30)
    assert not player.ghost


def test_a_seasoned_mage_dresses_for_mana_and_keeps_itself_hasted():
    table, dungeon = Table(CONTENT, 1), CONTENT.dungeons["barrow_downs"]
    mage = table.world.create_character(1, "Ann", HUMAN, CONTENT.classes["mage"])
    outfit(mage, table.world.rng, 32, dungeon, 10)
    assert mage.pack.worn_in("body").kind.id == "enchanters_robe"
    mage.whereabouts = Whereabouts(dungeon.id, 1)
    table.seat(mage, Adventurer(CONTENT, Orders(dungeon=dungeon.id)))
    hasted = 0
    for _ in range(20):
        table.play(3)
        hasted += "hasted" in mage.statuses
    assert hasted > 10


def test_a_first_boss_falls_to_the_prepared_and_not_to_the_green(capsys):
    def win_percent(*more):
        arguments = ("duel", "Azog", "--class", "warrior", "--runs", "3", "--json", *more)
        status, out, _ = bench(capsys, *arguments)
        assert status == 0
        return json.loads(out)[0]["win_percent"]

    assert win_percent("--level", "30") == 100
    assert win_percent("--short", "17") == 0


def test_a_party_of_three_is_advised_for_the_last_fights():
    lairs = duel.lairs(CONTENT)
    great = [name for name, lair in lairs.items() if lair.advised_party == 3]
    assert great == ["morgoth", "living_lightning", "zu_aon"]
    fought = duel.fight(CONTENT, lairs["azog"], HUMAN, [CONTENT.classes["paladin"]] * 3, 21, 1)
    assert fought["won"] and fought["faults"] == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["duel", "kobold"], "no boss called"),
        (["journey", "--class", "cook"], "no class called"),
        (["journey", "--race", "dwarf", "--class", "mage"], "can be a Mage"),
        (["journey", "--socket", "--until-depth", "3"], "--hours alone"),
    ],
)
def test_a_mistake_is_one_line(capsys, arguments, said):
    status, out, error = bench(capsys, *arguments)
    assert (status, out) == (1, "") and said in error


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = ServerProcess(tmp_path_factory.mktemp("world")).start()
    yield running
    running.terminate()


async def test_the_same_bot_walks_to_a_shop_over_a_socket(server):
    bot, connection = Adventurer(CONTENT, Orders()), await Connection.open(server.url)
    await connection.register("Shopper", "a long password")
    await connection.create_character("Shopper", "human", "warrior")
    bot.hear(await connection.play("Shopper"))
    hear, chair = bot.hear, remote.Chair(bot, connection)

    def hear_until_in_a_shop(message):
        hear(message)
        bot.done |= bot.state.shop is not None

    bot.hear = hear_until_in_a_shop
    await chair.play(3 * DEADLINE)
    await connection.close()
    assert bot.state.shop and chair.errors == []


def test_the_small_bot_of_the_protocol_page_runs(server, tmp_path):
    page = (DOCS / "protocol.md").read_text(encoding="utf-8")
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    played = subprocess.run(
        [sys.executable, tmp_path / "bot.py", server.url, "Small", "a long password", "3"],
        capture_output=True,
        text=True,
        timeout=6 * DEADLINE,
    )
    assert played.returncode == 0, played.stderr
    assert played.stdout.splitlines()[-1].startswith("The Training Tower: ")
