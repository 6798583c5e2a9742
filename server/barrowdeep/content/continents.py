"""Lands beyond the main one, where a character leads a band, and the adventurers born there."""

from typing import Annotated

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.vocabulary import (
    Attribute,
    Depth,
    Entry,
    Name,
    Natural,
    Part,
    Percent,
    Positive,
    School,
    Talent,
)

Offset = Annotated[int, Meta(ge=-3, le=3)]
Share = Annotated[int, Meta(ge=1, le=100)]


class Heritage(Part, frozen=True, kw_only=True):
    """Makes a race one whose stats derive from seven attributes."""

    attributes: dict[Attribute, Annotated[int, Meta(ge=-50, le=50)]] = {}
    bonus_points: Dice
    """To spread over the attributes."""
    picks: Dice
    """To spend on talents."""


class Profession(Part, frozen=True, kw_only=True):
    """Makes a class one that has talents, and gains levels only by training."""

    heaviest_armour: Annotated[float, Meta(ge=0)]
    """Pounds, for any one piece."""
    hampered: Percent = 0
    """The chance that a spell fails while body armour is worn."""
    talents: dict[Talent, Percent] = {}
    """Those it develops by itself, and where each starts."""
    schools: dict[School, Share] = {}
    """Its gift for each, as a percent of a specialist's."""
    martial: bool = False
    """Bare hands deal more with each level."""


class Passage(Part, frozen=True, kw_only=True):
    """What a band needs to walk on terrain that is not passable."""

    bearers: tuple[str, ...] = ()
    """Races or classes, a living one of which must be wearing `wearing`."""
    wearing: str | None = None
    relics: bool = False
    """The relics of the land's quest."""
    hint: str


class Ambush(Part, frozen=True, kw_only=True):
    one_in: Positive
    """Steps."""
    battlefield: str
    depth: Depth


class Quest(Part, frozen=True, kw_only=True):
    """Win the relics from their guardians, slay the villain, and come back to the first town."""

    name: Name
    commission: str
    relics: tuple[str, ...]
    """Artifacts, each guarded by a dungeon's boss. Only a band with them can harm the villain."""
    villain: str
    bounty: Natural
    """Paid to each account once."""
    thanks: str
    honour: Name


class Continent(Entry, frozen=True, kw_only=True):
    """Its id is the `land` of all that belongs to it."""

    name: Name
    start_town: str
    companions: Annotated[int, Meta(ge=1, le=8)]
    """The most that go with one leader. So many of an account's recruits bring starting gold."""
    roll_size: Annotated[int, Meta(ge=1, le=26)]
    starting_gold: Dice
    formations: Annotated[dict[Name, tuple[tuple[Offset, Offset], ...]], Meta(min_length=1)]
    """For each position, how many squares to the right and ahead it stands."""
    surprise_percent: Annotated[int, Meta(ge=0, le=50)]
    """For each side."""
    retreat_percent: Percent
    parry_percent: Percent
    rune_loss_percent: Percent
    """The chance that a failed translation destroys the scroll."""
    greatest_stake: Positive
    quest: Quest | None = None
