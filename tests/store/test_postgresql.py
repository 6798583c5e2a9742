"""What only PostgreSQL can do to a world: lose its connection, and be given a password."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy.exc import OperationalError

from barrowdeep.accounts.service import add_account
from barrowdeep.net import saver
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.limits import Limits
from barrowdeep.rules.items import custody, making
from barrowdeep.store import checkpoints
from barrowdeep.store.database import Database
from barrowdeep.store.engines import claim
from barrowdeep.store.engines.address import parse_address, shown
from barrowdeep.store.errors import StoreError, WorldInUseError, WorldLostError
from barrowdeep.world.artifacts import Tenure
from tests.support.postgresql import PASSWORD, sql
from tests.support.relay import Relay
from tests.support.scene import built_in_content

with_a_world = pytest.mark.parametrize("engine", ["postgresql"])


def cut_off(saved):
    """Returns a checkpoint that could not be written."""
    others = "application_name = current_schema() AND pid != pg_backend_pid()"
    sql(
        saved.address,
        f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE {others}",
    )
    saved.join("Hero")
    checkpoint = saved.checkpointer.take()
    with pytest.raises(OperationalError):
        saved.database.call(checkpoints.write, checkpoint)
    return checkpoint


@with_a_world
def test_a_second_server_is_refused_while_the_first_is_cut_off(saved, tmp_path, monkeypatch):
    checkpoint = cut_off(saved)
    with pytest.raises(WorldInUseError):
        Database(saved.address, data=tmp_path)

    # One from elsewhere waits, and the first comes back meanwhile.
    with monkeypatch.context() as patch, pytest.raises(WorldInUseError):
        patch.setattr(
            claim.time, "sleep", lambda _: saved.database.call(checkpoints.write, checkpoint)
        )
        Database(saved.address, data=tmp_path / "elsewhere")
    assert saved.sql("SELECT name FROM characters") == [("Hero",)]


@with_a_world
def test_one_that_stayed_away_too_long_never_writes_again(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(claim, "GRACE_SECONDS", 0)
    checkpoint, before = cut_off(saved), saved.dump()
    with (
        closing(Database(saved.address, data=tmp_path / "elsewhere")),
        pytest.raises(WorldLostError),
    ):
        saved.database.call(checkpoints.write, checkpoint)
    with pytest.raises(WorldLostError):
        saved.database.call(checkpoints.write, checkpoint)
    assert saved.dump() == before


@with_a_world
def test_neither_a_crash_here_nor_a_stop_elsewhere_delays_a_start(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(claim, "GRACE_SECONDS", None)
    cut_off(saved)
    saved.database.close()
    assert sql(saved.address, "SELECT count(*) FROM world_claim") == [(1,)]
    Database(saved.address, data=tmp_path).close()
    Database(saved.address, data=tmp_path / "elsewhere").close()


@pytest.fixture
def relayed(postgresql, tmp_path, monkeypatch):
    """A keeper, and the relay that it reaches its database through."""
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.01)
    with closing(Relay(postgresql)) as relay:
        database = Database(relay.url(postgresql.new_schema()), data=tmp_path)
        with closing(database):
            yield Keeper(database, built_in_content(), Tenure(), Limits()), relay


@pytest.mark.logs_errors
async def test_a_commit_whose_answer_was_lost_counts_once(relayed):
    keeper, relay = relayed
    world, pauses, told = keeper.world, [], []
    account = keeper.database.call(add_account, "Ann", "no hash")
    hero = await keeper.create_character(account.id, "Hero", "human", "warrior")
    world.enter(hero := await keeper.character(hero.id))
    sting = making.artifact_item(world.content, world.rng, world.content.artifacts["sting"])
    custody.create(sting, hero.pack)
    keeper.saver.embargo.send(told.append, b"You have Sting.")
    keeper.saver.on_pause = lambda paused: pauses.append((paused, len(told)))

    relay.loses_next_commit = True
    await keeper.saver.commit()
    assert pauses == [(True, 0), (False, 0)] and told == [b"You have Sting."]
    history = sql(keeper.database.home.address, "SELECT event FROM artifact_history ORDER BY id")
    assert history == [("appeared",), ("found",)]


@pytest.mark.logs_errors
async def test_even_an_idle_server_notices_that_its_world_is_gone(relayed):
    keeper, _ = relayed
    await keeper.saver.commit()
    stopped, told = [], []
    keeper.saver.on_lost = lambda: stopped.append(True)
    sql(keeper.database.home.address, "UPDATE world SET checkpoint = 0")
    await asyncio.wait_for(keeper.saver.keep_saving(), 60)
    keeper.saver.embargo.send(told.append, b"Anything.")
    assert stopped and keeper.saver.paused and not told
    with pytest.raises(WorldLostError):
        await keeper.saver.commit()


@with_a_world
def test_commits_are_durable_whatever_the_default(address, tmp_path):
    with closing(Database(f"{address}%20-csynchronous_commit%3Doff", data=tmp_path)) as database:
        setting = database.call(lambda to: to.exec_driver_sql("SHOW synchronous_commit").scalar())
    assert setting == "on"


def test_a_database_that_cannot_hold_all_text_is_refused(postgresql, tmp_path):
    with pytest.raises(StoreError, match="UTF8"):
        Database(postgresql.new_database("ENCODING LATIN1 TEMPLATE template0"), data=tmp_path)


@pytest.mark.parametrize(
    "password",
    [
        "s3cret",
        "a@s3cret",
        "s3cret/a",
        "a?s3cret",
        "s3cret%zz",
        "s3cret a",
        "a#s3cret",
        "s3cret%ff",
    ],
)
def test_no_refusal_quotes_the_password(postgresql, tmp_path, password):
    right = postgresql.url()
    for url in (right.replace(PASSWORD, password), f"{right}?password={password}"):
        with pytest.raises((ValueError, StoreError)) as refusal:
            Database(parse_address(url), data=tmp_path)
        assert "s3cret" not in str(refusal.value) and "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("postgresql://ann:s3cret@db:5433/w?sslmode=require", "postgresql://ann@db:5433/w"),
        ("POSTGRES://[::1],b/w?password=s3cret", "postgresql://[::1],b/w"),
        ("postgresql+psycopg:///w", "postgresql:///w"),
        ("SQLite:///a/w.db", "a/w.db"),
    ],
)
def test_addresses_as_people_write_them(url, name):
    assert shown(parse_address(url)) == name


@pytest.mark.parametrize("url", ["postgresql://ann:s3cret", "mysql://ann:s3cret@db", "sqlite:///"])
def test_mistaken_addresses(url):
    with pytest.raises(ValueError, match=r"^expected (?!.*s3cret)"):
        parse_address(url)
