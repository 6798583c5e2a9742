import os
import subprocess

import pytest

from barrowdeep.cli import opening
from barrowdeep.content.loading import load_content
from barrowdeep.store.database import Database
from tests.admin.commands import Admin, clean_environment, program
from tests.support.scene import built_in_content

READY = "Ready. To join:  barrowdeep "


@pytest.fixture(autouse=True)
def own_process_state(monkeypatch):
    """Commands run in this process read its variables and set its umask."""
    for name in [name for name in os.environ if name.startswith("BARROWDEEP_")]:
        monkeypatch.delenv(name)
    umask = os.umask(0o022)
    yield
    os.umask(umask)


@pytest.fixture(autouse=True)
def content_checked_once(monkeypatch):
    """Checking it again is most of the cost of a command on a stopped world."""
    monkeypatch.setattr(
        opening,
        "load_content",
        lambda own: load_content(own) if own.exists() else built_in_content(),
    )


@pytest.fixture
def admin(tmp_path, capsys, monkeypatch):
    return Admin(tmp_path / "world", capsys, monkeypatch)


def long_path(tmp_path_factory):
    """Far beyond what a socket's address can hold."""
    return tmp_path_factory.mktemp("admin") / ("a very long name " * 8).strip() / "wörld 100%?"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    data = long_path(tmp_path_factory)
    command = [program("barrowdeep-server"), "--data", data, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=clean_environment(), umask=0o022
    ) as process:
        try:
            ready = next(line for line in process.stdout if line.startswith(READY))
            yield data, ready.removeprefix(READY).strip()
        finally:
            process.terminate()
    assert "Traceback" not in (data / "server.log").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def stopped(tmp_path_factory):
    return long_path(tmp_path_factory)


@pytest.fixture
def live(server, capsys, monkeypatch):
    return Admin(server[0], capsys, monkeypatch)


@pytest.fixture(params=["stopped", "running"])
def either(request, stopped, capsys, monkeypatch):
    if request.param == "running":
        return request.getfixturevalue("live")
    return Admin(stopped, capsys, monkeypatch)


@pytest.fixture(scope="session")
def stopped_on_postgresql(tmp_path_factory, postgresql):
    data = tmp_path_factory.mktemp("admin")
    address = postgresql.new_schema()
    Database(address, data=data).close()
    (data / "server.toml").write_text(f'database = "{address}"')
    return data


@pytest.fixture(params=["running", "stopped_on_postgresql"])
def anywhere(request, capsys, monkeypatch):
    """Between them, both ways to a world and both databases."""
    if request.param == "running":
        return request.getfixturevalue("live")
    return Admin(request.getfixturevalue(request.param), capsys, monkeypatch)
