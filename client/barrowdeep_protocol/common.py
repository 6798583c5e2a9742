"""Types that both directions use."""

from typing import Literal

import msgspec

Direction = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]

STEPS: dict[Direction, tuple[int, int]] = {
    "n": (0, -1),
    "e": (1, 0),
    "s": (0, 1),
    "w": (-1, 0),
    "ne": (1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
    "nw": (-1, -1),
}

Channel = Literal["world", "floor", "party", "private"]

Colour = Literal[
    "white",
    "grey",
    "dark_grey",
    "red",
    "light_red",
    "orange",
    "yellow",
    "green",
    "light_green",
    "blue",
    "light_blue",
    "cyan",
    "violet",
    "pink",
    "brown",
    "light_brown",
]


def snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Record(msgspec.Struct, omit_defaults=True, gc=False):
    """Part of a message. A field at its default is left out on the wire."""


class Message(Record, tag=snake_case, tag_field="type"):
    """One websocket text frame."""
