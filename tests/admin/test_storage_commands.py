"""Backing up, restoring and copying a world, on each kind of database."""

import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from barrowdeep.store.database import Database
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.revisions import REVISION
from tests.admin.storage import aim_at
from tests.store.exploits import EXPLOITS
from tests.store.make_old_world import OLD_WORLDS
from tests.store.old_world import unpack
from tests.store.saved_world import SavedWorld, dump
from tests.store.small_world import small_content
from tests.support.postgresql import PASSWORD

only_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


def world_in(address):
    """But for its log, which a restore adds to, and its note of the content that tried it out."""
    rows = dump(address)
    del rows["admin_log"]
    rows["world"] = [[value for value in row if "item." not in str(value)] for row in rows["world"]]
    return rows


@pytest.fixture(scope="module")
def rich_world(tmp_path_factory):
    saved = SavedWorld(tmp_path_factory.mktemp("rich") / "rich.db", 1, small_content())
    for exploit in EXPLOITS:
        exploit(saved)
    saved.save()
    saved.database.close()
    return saved.address


@pytest.fixture
def admin(admin, address, monkeypatch):
    aim_at(address, monkeypatch)
    return admin


@pytest.fixture
def backup(admin, rich_world, tmp_path):
    """Of the admin's world, which is a rich one."""
    admin.json(f"restore {rich_world} --yes")
    admin.json(f"backup {tmp_path}/saved.db")
    return tmp_path / "saved.db"


def accounts(admin):
    return [account["name"] for account in admin.json("account list")]


def test_a_restore_undoes_what_came_after_and_keeps_it(admin, address, backup, rich_world):
    assert world_in(backup) == world_in(address) == world_in(rich_world)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    admin.json("account create Later --password-stdin")
    later = dump(address)

    assert "--yes" in admin.refusal(f"restore {backup}")
    assert dump(address) == later
    report = admin.json(f"restore {backup} --yes")
    assert (report["accounts"], report["warnings"]) == (1, [])
    assert world_in(address) == world_in(backup) and dump(Path(report["kept"])) == later
    assert [row[3] for row in sorted(dump(address)["admin_log"])] == ["restore", "restore"]
    # New rows must not be given the ids of restored ones.
    admin.json("account create Newer --password-stdin")
    admin.json("character create Newer Hero --race human --class warrior")
    admin.json("artifact grant aeglos Hero")
    assert accounts(admin) == ["Ann", "Newer"] and PASSWORD not in str([report, dump(address)])
    assert not list(admin.data.glob("**/.partial*"))


@only_sqlite
@pytest.mark.parametrize(("answer", "left"), [(b"n\n", ["Ann", "Later"]), (b"y\n", ["Ann"])])
def test_at_a_terminal_it_asks(admin, backup, monkeypatch, answer, left):
    admin.json("account create Later --password-stdin")
    monkeypatch.setattr("barrowdeep.cli.admin.asking.sys", Terminal)
    assert "Replace the world" in admin.run(f"restore {backup}", stdin=answer)[2]
    assert accounts(admin) == left


class Terminal:
    class stdin:
        isatty = staticmethod(lambda: True)


def edited(script):
    def edit(file):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(f"PRAGMA application_id = 0; {script}")
        return file.read_bytes()

    return edit


@only_sqlite
def test_a_file_that_is_no_sound_backup_is_refused(admin, address, backup, tmp_path):
    before, good, bad = dump(address), backup.read_bytes(), tmp_path / "bad.db"
    for spoil, wording in [
        (lambda _: b"", "not a Barrowdeep backup"),
        (lambda _: b"\x1f\x8b" + good, "not a Barrowdeep backup"),
        (lambda _: good[: len(good) // 2], "cut short"),
        (lambda _: good.replace(b"no hash", b"no cash"), "damaged"),
        (lambda file: edited("")(file)[: len(good) // 2], "damaged"),
        (edited("UPDATE floor_documents SET body = '{'"), "bad.db is damaged"),
        (edited("UPDATE alembic_version SET version_num = '9000'"), "newer Barrowdeep"),
        (edited("DROP TABLE world"), "not a Barrowdeep world"),
    ]:
        bad.write_bytes(good)
        bad.write_bytes(spoil(bad))
        assert wording in admin.refusal(f"restore {bad} --yes")
    assert "No such file" in admin.refusal(f"restore {tmp_path}/missing.db --yes")
    assert dump(address) == before


@only_sqlite
def test_a_backup_in_an_old_format_is_upgraded_and_left_as_it_is(admin, address, tmp_path):
    old = unpack(OLD_WORLDS / "0001.sql.gz", tmp_path / "old.db")
    before = old.read_bytes()
    assert admin.json(f"restore {old} --yes")["format"] == REVISION
    assert len(dump(address)["characters"]) == len(dump(old)["characters"])
    assert old.read_bytes() == before and admin.json("artifact audit")["problems"] == []


@only_sqlite
@pytest.mark.parametrize(
    "ruin", [lambda file: b"junk" * 999, edited("UPDATE alembic_version SET version_num = '9000'")]
)
def test_a_damaged_or_newer_world_can_be_restored_over_and_is_kept(admin, address, backup, ruin):
    address.write_bytes(ruined := ruin(address))
    assert "--yes" in admin.refusal(f"restore {backup}")
    kept = Path(admin.json(f"restore {backup} --yes")["kept"])
    assert kept.read_bytes()[100:] == ruined[100:] and accounts(admin) == ["Ann"]


def test_a_restore_that_fails_half_way_changes_nothing(admin, address, backup, monkeypatch):
    admin.json("account create Later --password-stdin")
    before, home = dump(address), home_at(address, admin.data)
    monkeypatch.setattr("barrowdeep.store.engines.sqlite._PAGES_A_STEP", 8)
    with closing(home), pytest.raises(ZeroDivisionError):
        home.lock()
        home.replace_with(backup, lambda stage, done, total: 1 / (2 * done < total))
    assert dump(address) == before


@only_sqlite
def test_a_world_in_use_can_be_backed_up_but_not_replaced(admin, address, backup, tmp_path):
    with closing(Database(address, data=admin.data)):
        assert "in use" in admin.refusal(f"restore {backup} --yes")
        assert "in use" in admin.refusal(f"copy sqlite:///{tmp_path}/other.db")
        assert Path(admin.json("backup")["file"]).parent == admin.data / "backups"


@only_sqlite
def test_a_backup_overwrites_nothing_unasked(admin, address, backup, tmp_path):
    backup.write_text("precious")
    assert "--yes" in admin.refusal(f"backup {backup}") and backup.read_text() == "precious"
    assert "the world itself" in admin.refusal(f"backup {address} --yes")
    assert "not a plain file" in admin.refusal(f"backup {tmp_path} --yes")
    assert "s3cret" not in admin.refusal("backup postgresql://ann:s3cret@db/world")
    assert "s3cret" not in admin.refusal("backup a.db postgresql://ann:s3cret@db/world")
    assert "Cannot write in" in admin.refusal(f"backup {tmp_path}/no/such.db")
    assert admin.json(f"backup {backup} --yes")["bytes"] == backup.stat().st_size


@only_sqlite
def test_a_long_path_is_printed_whole(admin, backup):
    file = backup.with_name("long" * 30)
    assert f"{file}\n" in admin.text(f"backup {file}")


@only_sqlite
def test_there_is_no_backup_of_no_world(admin, tmp_path):
    assert "no world" in admin.refusal(f"backup {tmp_path}/saved.db")
    assert list(tmp_path.iterdir()) == []


@only_sqlite
def test_a_world_goes_to_postgresql_and_back(admin, address, backup, postgresql, monkeypatch):
    there = postgresql.new_database()
    report = admin.json(f"copy {there}")
    assert report["kept"] is None and PASSWORD not in str(report)
    assert world_in(there) == world_in(address)
    assert "--yes" in admin.refusal(f"copy {there}")

    monkeypatch.setenv("BARROWDEEP_DATABASE", there)
    assert "already" in admin.refusal(f"copy {there}")
    admin.json("account create Later --password-stdin")
    admin.json("copy sqlite:///back.db")
    assert world_in(admin.data / "back.db") == world_in(there)


@only_sqlite
def test_long_work_draws_progress_bars_on_a_terminal(admin, backup, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    status, out, err = admin.run(f"--json restore {backup} --yes")
    assert status == 0 and out.count("\n") == 1 and "Writing" in err and "100%" in err
