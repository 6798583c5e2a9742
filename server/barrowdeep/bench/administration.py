"""Timing the real `barrowdeep-admin` on a large world, stopped and running."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from statistics import median
from time import perf_counter

from sqlalchemy import Connection, Table, insert, select, text, update

from barrowdeep.bench.load import scenarios
from barrowdeep.bench.load.stage import Hosting, Stage, staged
from barrowdeep.bench.scratch_database import as_setting
from barrowdeep.bench.servers import BenchError, Json, own_environment
from barrowdeep.store import tables
from barrowdeep.store.database import Database
from barrowdeep.store.forms.characters import name_key

Progress = Callable[[str, int, int], None]

# Their characters bring 25 floors with them.
_ORIGINALS = 100
_BATCH = 5000
# Each is run several times. {n} stands for a different account each time.
COMMANDS = (
    "status",
    "who",
    "account list",
    "account search 4242",
    "account show {n}",
    "account create New{n} --password-stdin",
    "account ban {n} --for 1d",
    "account password {n} --password-stdin",
    "character show {n}",
    "character give {n} dagger",
    "character move {n} barrow_downs",
    "character rename {n} Re{n}",
    "artifact grant sting Re{n}",
    "artifact list",
    "artifact show sting",
    "artifact audit",
    "artifact repair --yes",
    "artifact export",
    "account delete {n} --yes",
    "floor list",
    "unique list",
    "log",
)


def _name(number: int) -> str:
    return f"Many{number}"


def _multiply(connection: Connection, total: int, progress: Progress) -> None:
    """Copies of the first account, each with a copy of its character."""
    accounts, characters, documents = tables.accounts, tables.characters, tables.character_documents

    def first(table: Table, key: str = "id") -> list[Json]:
        return [it._asdict() for it in connection.execute(select(table).where(table.c[key] == 1))]

    [account], [character] = first(accounts), first(characters)
    parts = first(documents, "character_id")
    del account["id"]
    for start in range(_ORIGINALS + 1, total + 1, _BATCH):
        numbers = range(start, min(start + _BATCH, total + 1))
        names = {it: {"name": _name(it), "name_key": name_key(_name(it))} for it in numbers}
        connection.execute(insert(accounts), [account | names[it] for it in numbers])
        connection.execute(
            insert(characters),
            [character | names[it] | {"id": it, "account_id": it, "exp": it} for it in numbers],
        )
        connection.execute(
            insert(documents), [part | {"character_id": it} for it in numbers for part in parts]
        )
        progress("Making accounts", numbers[-1], total)
    connection.execute(update(tables.world).values(last_character_id=total))
    if connection.dialect.name == "postgresql":
        # It would get round to this by itself, in a minute or so.
        connection.execute(text("ANALYZE"))


def _time(stage: Stage, line: str) -> float:
    program = [sys.executable, "-c", "from barrowdeep.cli.admin import main; main()"]
    began = perf_counter()
    finished = subprocess.run(
        [*program, "--data", stage.data, *shlex.split(line)],
        input=b"a long password\n",
        capture_output=True,
        env=own_environment() | as_setting(stage.address),
    )
    if finished.returncode:
        raise BenchError(f"{line}: {finished.stderr.decode(errors='replace')[-300:]}")
    return perf_counter() - began


def run(accounts: int, repeats: int, hosting: Hosting, progress: Progress) -> Json:
    def time_all(state: str, first_account: int) -> dict[str, float]:
        times: dict[str, list[float]] = {command: [] for command in COMMANDS}
        for turn in range(repeats):
            for done, command in enumerate(COMMANDS, turn * len(COMMANDS) + 1):
                times[command].append(_time(stage, command.format(n=_name(first_account + turn))))
                progress(state, done, repeats * len(COMMANDS))
        return {command: round(median(taken), 2) for command, taken in times.items()}

    with staged(scenarios.SCENARIOS["walk"].arena, _ORIGINALS, hosting) as stage:
        with closing(Database(stage.address, data=stage.data)) as database:
            database.call(_multiply, accounts, progress)
        stopped = time_all("Stopped", _ORIGINALS + 1)
        with stage.serving():
            live = time_all("Running", _ORIGINALS + 1 + repeats)
    return {
        "accounts": accounts,
        "slowest_stopped_s": max(stopped.values()),
        "slowest_live_s": max(live.values()),
        "commands": [
            {"command": it.format(n="X"), "stopped_s": stopped[it], "live_s": live[it]}
            for it in COMMANDS
        ],
    }
