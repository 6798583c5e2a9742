import gc
import logging
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings

from tests.support.postgresql import Postgresql, find_programs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NO_POSTGRESQL = "PostgreSQL is not installed"


def pytest_collection_finish():
    """Cached content makes the heap huge, and each full collection of it costs seconds."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 1000)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if missed := sum(NO_POSTGRESQL in str(report.longrepr) for report in skipped):
        terminalreporter.write_line(f"{NO_POSTGRESQL}, so {missed} tests of it were skipped.")


@pytest.fixture(scope="session")
def postgresql():
    if not (programs := find_programs()):
        pytest.skip(NO_POSTGRESQL)
    server = Postgresql(programs)
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def engine(request):
    return request.param


@pytest.fixture
def address(request, engine, tmp_path):
    """Where a world can be made, on each kind of database in turn."""
    if engine == "sqlite":
        return tmp_path / "world.db"
    return request.getfixturevalue("postgresql").new_schema()


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The server survives its own exceptions by logging them; a test must not."""
    yield
    errors = [
        r
        for r in caplog.get_records("call")
        if r.levelno >= logging.ERROR and r.name.startswith("barrowdeep.")
    ]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, logging.Formatter().format(errors[0])


@pytest.fixture(autouse=True)
def client_home(tmp_path_factory, monkeypatch):
    """No test may read or write the files of whoever runs it."""
    # Not `mktemp`, which lists all the earlier ones each time.
    (homes := tmp_path_factory.getbasetemp() / "homes").mkdir(exist_ok=True)
    home = Path(mkdtemp(dir=homes))
    monkeypatch.setenv("BARROWDEEP_HOME", str(home))
    # For processes that are started without the BARROWDEEP_ variables.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    return home
