"""Timing the real `barrowdeep-admin` on a large world, stopped and running."""

import asyncio
import shlex
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from statistics import median
from time import perf_counter

import uvloop
from sqlalchemy import Connection, update

from barrowdeep.bench.load import scenarios
from barrowdeep.bench.load.bots import Walker
from barrowdeep.bench.load.stage import Hosting, Stage, staged
from barrowdeep.bench.multiplying import copy_name, multiply
from barrowdeep.bench.scratch_database import as_setting
from barrowdeep.bench.servers import BenchError, Json, own_environment
from barrowdeep.store import tables
from barrowdeep.store.database import Database
from barrowdeep.store.engines.home import Progress

# They are in play while the server runs, on 25 floors.
_BOTS = 100
# So many of the first copies are dead, and their accounts wait for approval.
_SPECIAL = 25

# Each is run several times. {n} is the number of the round. {X}, {dead} and {bot} are each a
# different account in each round, with a character of the same name.
_EITHER_WAY = (
    *("status", "who", "reload", "log", "bans"),
    "account list",
    "account search 4242",
    "account show {X}",
    "account create New{n} --password-stdin",
    "account rename New{n} Old{n}",
    "account password {X} --password-stdin",
    "account approve {dead}",
    "account ban {X} --for 1d",
    "account unban {X}",
    "account mute {X}",
    "account unmute {X}",
    "address ban 192.0.2.{n}",
    "address unban 192.0.2.{n}",
    "invitation create",
    "invitation list",
    "invitation revoke {n}",
    "character create Old{n} Made{n} --race human --class warrior",
    "character delete Made{n} --yes",
    "character show {X}",
    "character give {X} dagger",
    "character level {X} 20 --yes",
    "character move {X} barrow_downs",
    "character rescue {X}",
    "character revive {dead}",
    "character rename {X} Re{n}",
    "artifact grant sting Re{n}",
    "artifact list",
    "artifact show sting",
    "artifact audit",
    "artifact repair --yes",
    "artifact export",
    "artifact release sting",
    "artifact bar sting",
    "artifact unbar sting",
    "floor list",
    "floor reset arena_0 {n} --yes",
    "unique list",
    "unique set fang Re{n} slain",
    "account delete {X} --yes",
    *("motd set Welcome", "motd show", "motd clear"),
    "backup kept.db --yes",
)
STOPPED = (
    *_EITHER_WAY,
    "restore kept.db --yes",
    "copy sqlite:///copy{n}.db",
    "content resolve --yes",
    "content check",
    "content show monsters",
    "simulate floors barrow_downs",
    "simulate boss barrow_downs",
    "simulate character --race human --class warrior",
)
LIVE = (
    *_EITHER_WAY,
    "top",
    "broadcast Hello",
    "account kick {bot}",
    "shutdown --in 1h --yes",
    "shutdown --cancel",
)


def _single_out(connection: Connection) -> None:
    accounts, characters = tables.accounts, tables.characters
    names = [copy_name(_BOTS + 1 + number) for number in range(_SPECIAL)]
    connection.execute(update(accounts).where(accounts.c.name.in_(names)).values(approved=False))
    connection.execute(update(characters).where(characters.c.name.in_(names)).values(lives=0))


def _time(stage: Stage, command: str, number: int) -> float:
    line = command.format(
        n=number,
        X=copy_name(_BOTS + _SPECIAL + number),
        dead=copy_name(_BOTS + number),
        bot=stage.seats[number][1],
    )
    program = [sys.executable, "-c", "from barrowdeep.cli.admin import main; main()"]
    began = perf_counter()
    finished = subprocess.run(
        [*program, "--data", stage.data, *shlex.split(line)],
        input=b"a long password\n",
        capture_output=True,
        cwd=stage.data,
        env=own_environment() | as_setting(stage.address),
    )
    if finished.returncode:
        raise BenchError(f"{line}: {finished.stderr.decode(errors='replace')[-300:]}")
    return perf_counter() - began


def run(accounts: int, repeats: int, hosting: Hosting, progress: Progress) -> Json:
    def time_all(state: str, commands: tuple[str, ...], first_round: int) -> dict[str, float]:
        times: defaultdict[str, list[float]] = defaultdict(list)
        for done, command in enumerate(commands * repeats):
            times[command].append(_time(stage, command, first_round + done // len(commands)))
            progress(state, done + 1, repeats * len(commands))
        return {command: round(median(taken), 2) for command, taken in times.items()}

    async def time_in_company(port: int) -> dict[str, float]:
        await scenarios.join([Walker(seed, *seat) for seed, seat in enumerate(stage.seats)], port)
        return await asyncio.to_thread(time_all, "Running", LIVE, 1 + repeats)

    with staged(scenarios.SCENARIOS["walk"].arena, _BOTS, hosting) as stage:
        with closing(Database(stage.address, data=stage.data)) as database:
            database.call(multiply, accounts, progress)
            database.call(_single_out)
        stopped = time_all("Stopped", STOPPED, 1)
        with stage.serving() as (_, port):
            live = uvloop.run(time_in_company(port))
    return {
        "accounts": accounts,
        "slowest_stopped_s": max(stopped.values()),
        "slowest_live_s": max(live.values()),
        "commands": [
            {"command": it, "stopped_s": stopped.get(it), "live_s": live.get(it)}
            for it in stopped | live
        ],
    }
