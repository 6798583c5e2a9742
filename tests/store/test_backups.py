"""Backups that nobody asks for, and backups of a world that will not hold still."""

import asyncio
import logging
import os
import sqlite3
import time
from contextlib import closing

import pytest

from barrowdeep.store import database as opening
from barrowdeep.store.database import Database
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.errors import DamagedError
from barrowdeep.store.revisions import REVISION, upgrade
from barrowdeep.store.safekeeping.backup import back_up
from barrowdeep.store.safekeeping.schedule import SETTLING_SECONDS, Schedule
from barrowdeep.store.safekeeping.seal import check_seal
from tests.store.make_old_world import OLD_WORLDS
from tests.store.old_world import lay_down, unpack
from tests.store.saved_world import dump
from tests.support.server import until

only_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


def test_a_backup_is_of_one_instant_and_holds_up_no_checkpoint(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("barrowdeep.store.engines.sqlite._PAGES_A_STEP", 16)
    saved.join("Hero", place="barrow_downs")
    saved.save()
    before = saved.dump()

    def play_on(stage, done, total):
        saved.join(f"Later{len(saved.world.characters)}")
        saved.save()

    back_up(home_at(saved.address), tmp_path / "saved.db", play_on)
    assert len(saved.dump()["characters"]) > 5
    assert dump(tmp_path / "saved.db") == before


@only_sqlite
def test_a_damaged_world_replaces_no_backup(saved, tmp_path):
    [(page,)] = saved.sql("SELECT rootpage FROM sqlite_master WHERE name = 'tokens'")
    saved.database.close()
    with saved.address.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    (good := tmp_path / "saved.db").write_text("the last good one")
    with pytest.raises(DamagedError, match=str(saved.address)):
        back_up(home_at(saved.address), good)
    assert good.read_text() == "the last good one" and not list(tmp_path.glob(".partial*"))


@only_sqlite
def test_a_backup_that_is_played_on_loses_its_seal(saved, tmp_path):
    back_up(home_at(saved.address), file := tmp_path / "saved.db")
    with closing(Database(file)), closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE world SET seconds = 5")
    check_seal(file)


def test_an_upgrade_is_backed_up_first_and_is_all_or_nothing(address, tmp_path, monkeypatch):
    lay_down(unpack(OLD_WORLDS / "0001.sql.gz", tmp_path / "old.db"), address)
    before = dump(address)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(opening, "upgrade", lambda connection: upgrade(connection) or 1 / 0)
        Database(address, data=tmp_path)
    assert dump(address) == before and not list(tmp_path.glob("backups/*"))

    for _ in range(2):
        Database(address, data=tmp_path).close()
    [backup] = tmp_path.glob("backups/*")
    assert backup.name.startswith("before-upgrade-from-0001") and dump(backup) == before
    after = dump(address)
    assert home_at(address).revision() == REVISION
    assert all(len(after[table]) == len(rows) for table, rows in before.items())


async def run_until(schedule, caplog, words):
    caplog.set_level(logging.INFO)
    task = asyncio.create_task(schedule.keep_backing_up())
    await until(lambda: words in caplog.text)
    task.cancel()
    await asyncio.wait([task])


@only_sqlite
async def test_the_schedule_keeps_the_newest_few_of_its_own(saved, tmp_path, caplog):
    (directory := tmp_path / "backups").mkdir()
    old = [f"scheduled-200{year}0101T000000Z.db" for year in range(3)]
    others = ["manual-20000101T000000Z.db", "scheduled-mine.db"]
    for name in old + others:
        (directory / name).touch()
    await run_until(Schedule(saved.address, directory, 0.1 / 3600, kept=2), caplog, "backed up")

    *left, newest = sorted(directory.iterdir(), key=lambda file: file.stat().st_size)
    assert {file.name for file in left} == {old[-1], *others}
    assert dump(newest) == saved.dump()


@pytest.mark.logs_errors
async def test_a_scheduled_backup_that_fails_is_logged_and_deletes_none(tmp_path, caplog):
    (last := tmp_path / "scheduled-20000101T000000Z.db").touch()
    schedule = Schedule(tmp_path / "gone.db", tmp_path, 0.1 / 3600, kept=1)
    await run_until(schedule, caplog, "The scheduled backup failed: There is no world")
    assert list(tmp_path.iterdir()) == [last]


@pytest.mark.parametrize(
    ("hours_ago", "wait"),
    [(None, SETTLING_SECONDS), (30, SETTLING_SECONDS), (20, 14400), (-9, 86400)],
)
def test_a_restart_does_not_put_the_next_one_off(tmp_path, hours_ago, wait):
    if hours_ago:
        (last := tmp_path / "scheduled-20000101T000000Z.db").touch()
        os.utime(last, (0, time.time() - 3600 * hours_ago))
    assert Schedule(tmp_path, tmp_path, 24, 7).wait() == pytest.approx(wait, abs=60)
