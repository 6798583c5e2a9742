"""What gets installed is whole, and the client stands alone."""

import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_package_is_in_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    found = {
        ".".join((name, *marker.parent.relative_to(ROOT / folder).parts))
        for name, folder in settings["package-dir"].items()
        for marker in (ROOT / folder).rglob("__init__.py")
    }
    data_only = {"barrowdeep_config.content", "barrowdeep_migrations.versions"}
    assert found | data_only == set(settings["packages"])


def test_the_client_imports_nothing_of_the_server():
    script = "import sys, barrowdeep_client.cli, barrowdeep_client.ui.app; print(*sys.modules)"
    listed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    loaded = set(listed.stdout.split())
    assert "textual" in loaded
    assert loaded.isdisjoint({"barrowdeep", "numpy", "numba", "sqlalchemy"})
