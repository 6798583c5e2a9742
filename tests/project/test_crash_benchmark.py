"""Bots play on a real server while it is killed, or its database fails, and nothing is lost."""

import asyncio
import json
import resource
from contextlib import contextmanager

import psutil
import pytest

from barrowdeep.bench.crash.captain import KEPT
from barrowdeep.bench.crash.trial import Trial, trial_of
from barrowdeep.cli.bench import app
from barrowdeep.cli.bench.crash_commands import warmed_server
from barrowdeep.cli.failures import run
from barrowdeep.net import saver
from barrowdeep.net.embargo import Embargo
from barrowdeep.store import checkpoints, tables
from tests.support.postgresql import PASSWORD, sql
from tests.support.server import health

# The servers are forked, so they inherit whatever a test has patched.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")


def crash(capsys, *options):
    with pytest.raises(SystemExit) as ending:
        run(app, "barrowdeep-bench", ["crash", "--json", *options])
    return ending.value.code or 0, json.loads(capsys.readouterr().out)


def test_a_few_kills_lose_nothing(engine, request, capsys):
    url = engine == "postgresql" and request.getfixturevalue("postgresql").url()
    status, report = crash(capsys, "--kills", "3", *(["--database", url] if url else []))
    assert (status, report["faults"], report["errors"]) == (0, [], 0)
    assert (report["kills"], report["lost_milestones"], report["duplicates"]) == (3, 0, 0)
    assert report["milestones_seen"]["characters"] >= 9 and "max_lost_s" in report
    if url:
        assert sql(url, "SELECT * FROM pg_namespace WHERE nspname LIKE '%bench%'") == []


def test_it_fails_a_server_that_tells_of_milestones_before_saving_them(capsys, monkeypatch):
    async def with_play_to_lose(trial):
        await trial.until(lambda: trial.ledger._notes, "let the scribe write")
        # The loss is reported in hundredths of a second.
        await asyncio.sleep(0.02)

    monkeypatch.setattr(Trial, "at_random", with_play_to_lose)
    monkeypatch.setattr(Embargo, "_hold", lambda self, sink, data: sink(data))
    monkeypatch.setattr(saver, "INTERVAL", 600)
    status, report = crash(capsys, "--kills", "1")
    assert status == 1 and report["lost_milestones"] > 0 and report["max_lost_s"] > 0


def after_some_of_each(trial):
    async def moment():
        before = trial.ledger.seen.copy()
        await trial.until(lambda: len(trial.ledger.seen - before) == len(before), "let bots play")

    return moment


def test_it_finds_what_half_a_checkpoint_doubles_and_loses(monkeypatch):
    write = checkpoints.write

    def write_half(connection, checkpoint):
        checkpoint.rows[tables.kills] = []
        # The emptied packs of the dead.
        documents = checkpoint.rows[tables.character_documents]
        documents[:] = [row for row in documents if row["body"] or row["part"] != "pack"]
        checkpoint.rows[tables.guild_rolls] = []
        write(connection, checkpoint)

    monkeypatch.setattr(checkpoints, "write", write_half)
    with trial_of(warmed_server(), None, 8) as trial:

        async def moment():
            await after_some_of_each(trial)()
            await trial.until(lambda: trial.ledger.seen["recruits"] >= KEPT, "fill the roll")

        trial.crash(moment)
    assert trial.ledger.doubled and any("killing" in what for what in trial.ledger.lost)
    assert any("of the band was not saved" in what for what in trial.ledger.lost)


def play_through(trouble, url=None):
    """Then the server is killed, so that only what is really saved counts."""
    with trial_of(warmed_server(), url, 8) as trial:

        def all_paused(wanted):
            return lambda: all(bot.state.paused is wanted for bot in trial.bots)

        async def moment():
            await trial.until(lambda: trial.ledger.seen["trades"], "let bots trade")
            with trouble(trial):
                await trial.until(all_paused(True), "pause")
                seen = trial.ledger.seen.copy()
                assert await health(trial.server.port) == 503
                await asyncio.sleep(0.3)
                assert trial.ledger.seen == seen
            await trial.until(all_paused(False), "resume")
            await after_some_of_each(trial)()
            assert "goes on" in trial.server.output() and PASSWORD not in trial.server.output()

        trial.crash(moment)
    assert trial.report()["faults"] == []


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.1)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
def test_the_world_waits_out_a_disk_that_takes_no_more():
    @contextmanager
    def no_room(trial):
        """The kernel cuts a write short, part-way through a checkpoint, and refuses the rest."""
        server = psutil.Process(trial.server.process.pid)
        limits = server.rlimit(resource.RLIMIT_FSIZE)
        size = trial.address.with_name("world.db-wal").stat().st_size
        server.rlimit(resource.RLIMIT_FSIZE, (size + 10_000, limits[1]))
        yield
        server.rlimit(resource.RLIMIT_FSIZE, limits)

    play_through(no_room)


def test_the_world_waits_out_a_crash_of_postgresql(postgresql):
    @contextmanager
    def stopped(trial):
        postgresql.stop(abruptly=True)
        try:
            yield
        finally:
            postgresql.start()

    play_through(stopped, postgresql.url())
