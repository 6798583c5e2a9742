import os

import pytest

from tests.admin.commands import Admin


@pytest.fixture(autouse=True)
def own_process_state(monkeypatch):
    """Commands run in this process read its variables and set its umask."""
    for name in [name for name in os.environ if name.startswith("BARROWDEEP_")]:
        monkeypatch.delenv(name)
    umask = os.umask(0o022)
    yield
    os.umask(umask)


@pytest.fixture
def admin(tmp_path, capsys, monkeypatch):
    return Admin(tmp_path / "world", capsys, monkeypatch)
