"""What the client remembers of choices made in play."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import msgspec

from barrowdeep_client import home

FILE = "preferences.json"


class Shortcut(msgspec.Struct):
    """What a hotbar key uses."""

    sort: Literal["item", "spell"]
    kind: str
    name: str


class Habits(msgspec.Struct):
    """Of one character."""

    hotbar: dict[int, Shortcut] = {}
    till_kill: bool = False


class Preferences(msgspec.Struct):
    theme: str = "dark"
    ascii: bool = False
    hints: bool = True
    hints_seen: set[str] = set()
    characters: dict[str, Habits] = {}


def load() -> Preferences:
    return home.load(FILE, Preferences)


@contextmanager
def changing() -> Iterator[Preferences]:
    """Read afresh, so that two clients at once do not undo each other's changes."""
    preferences = load()
    yield preferences
    home.store(FILE, preferences)
