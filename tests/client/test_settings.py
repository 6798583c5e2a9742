"""The client's own files."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from barrowdeep_client import servers
from barrowdeep_client.address import Address
from barrowdeep_client.dumps import save_dump
from barrowdeep_client.errors import ClientError
from barrowdeep_client.session import Session
from barrowdeep_client.settings import load_settings, settings_path
from barrowdeep_client.ui import keys
from barrowdeep_protocol.replies import Page, Section
from tests.client.scripted_server import PASSWORD, scripted_server


@pytest.fixture(autouse=True)
def default_keys() -> Iterator[None]:
    yield
    keys.rebind({})


def test_no_default_key_has_two_meanings_and_each_can_be_written() -> None:
    defaults = [key for binding in keys.BINDINGS.values() for key in binding.keys]
    assert len(defaults) == len(set(defaults))
    assert [keys.parse_key(key) for key in defaults] == defaults


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_keys_are_rebound_by_a_file_from_windows(encoding: str) -> None:
    settings_path().write_bytes('[Keys]\r\nHEAL = ["CTRL+G", "q"]\r\n'.encode(encoding))
    keys.rebind(load_settings().keys)
    assert [keys.action_of(key) for key in ("ctrl+g", "q", "=")] == ["heal", "heal", None]
    assert (keys.key_for("heal"), keys.key_for("drink")) == ("^G", "(no key)")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('[keys]\nheel = "x"', "keys.heel"),
        ('[keys]\nheal = "hyper+x"', "keys.heal"),
        ('[keys]\nheal = "x"\nrest = "x"', "keys.rest"),
        ('theme = "pink"', "theme"),
        ("ascii = 3", "ascii"),
        ("[keys\n", "line 1"),
    ],
)
def test_a_mistake_names_the_file_and_the_entry(content: str, named: str) -> None:
    settings_path().write_text(content)
    with pytest.raises(ClientError, match=f"settings.toml.*{named}"):
        load_settings()


def test_no_color_beats_the_file_but_not_an_option(monkeypatch: pytest.MonkeyPatch) -> None:
    settings_path().write_text('theme = "Light"')
    monkeypatch.setenv("NO_COLOR", "1")
    assert (load_settings().theme, load_settings("dark").theme) == ("monochrome", "dark")


async def test_a_token_is_kept_privately_and_a_password_never(client_home: Path) -> None:
    async with scripted_server() as server:
        session = Session(Address.parse(server.url))
        await session.sign_in("ann", PASSWORD)
        file = client_home / servers.FILE
        assert PASSWORD not in file.read_text()
        assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600

        [visit] = servers.visits()
        await session.resume(visit)
        assert session.playable("frodo") == "Frodo"
        server.token = "another"
        with pytest.raises(ClientError, match="log in again"):
            await session.resume(visit)
        assert servers.visits()[0].token == ""


def test_a_dump_stays_in_its_directory_and_holds_no_escapes(client_home: Path) -> None:
    path = save_dump("../..\\\x1b[2J", Page("Frodo\x1b", [Section("Gear", [("a\x07", "b")])]))
    assert path.parent == client_home / "dumps" and path.name.startswith("2J-")
    assert path.read_text() == "Frodo\n\n[Gear]\na  b\n"
