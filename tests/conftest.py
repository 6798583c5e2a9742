import logging

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BARROWDEEP_HOME", str(home))
    # For processes that are started without the BARROWDEEP_ variables.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    return home
