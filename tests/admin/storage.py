"""Aiming the admin commands of a test at a database."""

from pathlib import Path

from tests.support.scene import built_in_content


def aim_at(address, monkeypatch):
    url = f"sqlite:///{address}" if isinstance(address, Path) else address
    monkeypatch.setenv("BARROWDEEP_DATABASE", url)
    # Checking the content afresh would be most of each command's time.
    for user in ("barrowdeep.cli.opening", "barrowdeep.content.loading"):
        monkeypatch.setattr(f"{user}.load_content", lambda overlay: built_in_content())
