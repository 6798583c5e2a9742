"""When the database fails, the world pauses, says so, and resumes with nothing lost."""

import asyncio
import threading
from contextlib import contextmanager

import pytest

from barrowdeep.net import chores, saver
from barrowdeep.store import checkpoints
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol.commands import Walk
from barrowdeep_protocol.replies import Died, Paused
from tests.support.server import DEADLINE, health, locked, query, until


@contextmanager
def failing(data):
    """Part-way through each checkpoint, as a full disk would."""
    trigger = "BEFORE UPDATE ON characters BEGIN SELECT RAISE(ABORT, 'no space'); END"
    query(data, f"CREATE TRIGGER full_disk {trigger}")
    try:
        yield
    finally:
        query(data, "DROP TRIGGER full_disk")


@pytest.mark.logs_errors
@pytest.mark.parametrize("trouble", [locked, failing])
async def test_the_world_waits_out_a_failure(server, data, trouble, caplog):
    ann, in_the_lobby = await server.join("Ann"), (await server.register("Bob")).listen()
    await ann.go_down()
    assert await health(server.port) == 200
    with trouble(data):
        server.slay("Ann")
        await until(lambda: ann.state.paused and in_the_lobby.state.paused)
        stopped_at = server.world.now
        assert await health(server.port) == 503
        assert (await ann.ask(Walk("e"))).code == "busy"
        with pytest.raises(ClientError) as refusal:
            await server.resume(ann)
        assert refusal.value.passing
        await asyncio.sleep(0.2)
        assert server.world.now == stopped_at and not ann.all(Died)
        assert query(data, "SELECT lives FROM characters") == [(3,)]
    await until(lambda: ann.all(Died) and not in_the_lobby.state.paused)
    assert query(data, "SELECT lives, place FROM characters") == [(2, "barrow_downs")]
    assert ann.all(Paused) == [Paused(True), Paused(False)]
    assert await health(server.port) == 200 and await ann.is_served()
    assert caplog.text.count("The world cannot be saved") == 1


async def test_the_world_waits_for_a_write_that_hangs(server, data, monkeypatch):
    ann = await server.join("Ann")
    go_on, write = threading.Event(), checkpoints.write
    monkeypatch.setattr(checkpoints, "write", lambda *both: go_on.wait(DEADLINE) and write(*both))
    monkeypatch.setattr(saver, "PATIENCE", 0.05)
    try:
        await ann.send(Walk("e"))
        await until(lambda: ann.state.paused)
        assert await health(server.port) == 503
        monkeypatch.setattr(saver, "PATIENCE", DEADLINE)
    finally:
        go_on.set()
    await until(lambda: not ann.state.paused)
    await until(lambda: query(data, "SELECT x, y FROM characters") == [ann.state.xy(ann.state.at)])


@pytest.mark.logs_errors
async def test_a_login_that_meets_a_locked_database_is_told_to_try_again(server, data):
    await server.register("Ann")
    with locked(data), pytest.raises(ClientError) as refusal:
        await server.login("Ann")
    assert refusal.value.code == "busy"


@pytest.mark.logs_errors
async def test_saving_goes_on_after_a_fault_of_its_own(server, data, monkeypatch, caplog):
    ann = await server.join("Ann")
    monkeypatch.setattr(chores, "RESTART_SECONDS", 0.05)
    with monkeypatch.context() as patch:
        patch.setattr(server.keeper.saver, "on_saved", lambda: 1 / 0)
        await until(lambda: "keep_saving failed" in caplog.text)
    await ann.do(Walk("e"))
    await until(lambda: query(data, "SELECT x, y FROM characters") == [ann.state.xy(ann.state.at)])
