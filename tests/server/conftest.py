import asyncio
import shutil

import pytest
import uvloop

from barrowdeep.cli.serving import warm_up
from barrowdeep.content.loading import load_content
from barrowdeep.net import saver
from barrowdeep.net.sockets import gate
from barrowdeep.store.database import Database
from tests.support.server import LocalServer, ServerProcess, write_tiny_world
from tests.support.terminal import Terminal


def pytest_asyncio_loop_factories():
    """The loop that the server really runs on, whose transports have their own habits."""
    return {"uvloop": uvloop.new_event_loop}


@pytest.fixture(scope="session")
def tiny_content(tmp_path_factory):
    content = load_content(write_tiny_world(tmp_path_factory.mktemp("tiny")))
    warm_up(content)
    return content


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "world.db"
    Database(path).close()
    return path


@pytest.fixture
def data(tmp_path, migrated_database):
    write_tiny_world(tmp_path)
    shutil.copy(migrated_database, tmp_path)
    return tmp_path


@pytest.fixture
async def start_server(data, tiny_content, monkeypatch):
    monkeypatch.setattr(gate, "_CHECK_SECONDS", 0.05)
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.05)
    # A slow disk under the tests must not pause a world that they expect to be running.
    monkeypatch.setattr(saver, "PATIENCE", 600)
    escaped, started = [], []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: escaped.append(context))

    async def start(tls=None, **limits):
        started.append(server := LocalServer(data, tiny_content, **limits))
        await server.start(tls)
        return server

    yield start
    for server in started:
        await server.stop()
    assert not escaped, "an exception reached the event loop"


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
async def process(data):
    """Not started yet."""
    process = ServerProcess(data)
    yield process
    process.kill()
    for bot in process.bots:
        await bot.close()
    if process.process:
        assert "Traceback" not in process.output()


@pytest.fixture
def open_terminal():
    opened = []

    def open_one(arguments, **variables):
        opened.append(Terminal(arguments, **variables))
        return opened[-1]

    yield open_one
    for terminal in opened:
        terminal.close()
