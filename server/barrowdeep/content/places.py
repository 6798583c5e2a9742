"""Terrain, towns, dungeons and vaults."""

from typing import Annotated, Literal

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.vocabulary import (
    Depth,
    Entry,
    Glyph,
    Law,
    Name,
    Natural,
    Part,
    Percent,
    Positive,
)
from barrowdeep_protocol.common import Colour

Builder = Literal["rooms", "cave"]
Side = Annotated[int, Meta(ge=22, le=250)]


VAULT_LEGEND = {
    " ": "whatever was there",
    ".": "ground",
    "#": "wall",
    "X": "wall that cannot be dug",
    "+": "door",
    "S": "secret door",
    "^": "hidden trap",
    "$": "gold",
    "*": "item",
    "m": "monster from 5 floors deeper",
    "M": "monster from 11 floors deeper, on a good item",
    "W": "monster from 25 floors deeper, on a great item",
}


def rows_of(drawing: str) -> list[str]:
    """Padded to one length, since editors strip trailing spaces."""
    rows = drawing.strip("\r\n").splitlines()
    width = max(map(len, rows), default=0)
    return [row.ljust(width) for row in rows]


class Trap(Part, frozen=True, kw_only=True):
    depth: Depth
    """Where it starts to appear, and how hard it is to disarm."""
    exp: Natural
    fall: bool = False
    """Feather fall spares its damage."""


class Terrain(Entry, frozen=True, kw_only=True):
    name: Name
    """With its article, as in "a closed door"."""
    glyph: Glyph
    colour: Colour
    passable: bool = True
    opaque: bool = False
    hardness: Positive | None = None
    """How hard it is to dig. Nothing removes a wall without one."""
    treasure: bool = False
    """Digging it out leaves gold."""
    opens_to: str | None = None
    closes_to: str | None = None
    breaks_to: str | None = None
    stairs: Literal["up", "down"] | None = None
    leads_to: str | None = None
    """For stairs in a town, the dungeon."""
    shop: str | None = None
    ward: bool = False
    """Monsters cannot enter unless they break it."""
    healing: bool = False
    """Wounds mend faster on or beside it."""
    trap: Trap | None = None
    effects: Effects = ()
    """On whoever steps here without levitating."""
    message: str = ""
    """What they are told then."""


class Place(Entry, frozen=True, kw_only=True):
    name: Name
    description: str
    laws: frozenset[Law] = frozenset()
    ground: str
    wall: str


class Town(Place, frozen=True, kw_only=True):
    """Always lit. Characters arrive at the @ of its map."""

    map: str
    legend: dict[Glyph, str]


class Dungeon(Place, frozen=True, kw_only=True):
    town: str
    first_depth: Annotated[int, Meta(ge=1, le=255)]
    last_depth: Depth
    tower: bool = False
    """Its later floors are reached by going up."""
    exp_percent: Natural = 100
    boss: str | None = None
    artifact: str | None = None
    """What the boss guards."""
    builders: Annotated[dict[Builder, Positive], Meta(min_length=1)]
    """Each builder's share of the floors."""
    width: Side = 198
    height: Side = 66
    patches: dict[str, Percent] = {}
    """Terrain that grows in clumps, by percent: over ground if passable, else over wall."""
    monsters: Dice = Dice("40+1d12")
    """Where L is the depth."""
    inhabitants: dict[str, Percent] = {}
    """The percent of monsters drawn from those with each tag."""
    items: Dice = Dice("14+1d8")
    gold: Dice = Dice("6+1d6")
    traps: Dice = Dice("1+1d4")
    wanderer_turns: Natural = 300
    """The mean wait for a wandering monster on a fresh floor; 0 for none."""


class Vault(Entry, frozen=True, kw_only=True):
    """A drawn room, guarded by monsters from deeper down."""

    depth: Depth
    rarity: Positive = 1
    greater: bool = False
    map: str


class Pit(Entry, frozen=True, kw_only=True):
    """A walled room packed with one family."""

    depth: Depth
    tag: str
    dangerous: bool = False
