"""Races, classes, spells and statuses."""

from typing import Annotated, Literal

from msgspec import Meta

from barrowdeep.content.continents import Heritage, Profession
from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.powers import NO_POWERS, Powers
from barrowdeep.content.vocabulary import (
    MAIN_LAND,
    Entry,
    Glyph,
    Land,
    Name,
    Natural,
    Part,
    Percent,
    Positive,
    School,
    Stat,
    Trait,
)

MAX_LEVEL = 40


class Skills(Part, frozen=True, kw_only=True):
    melee: int = 0
    bows: int = 0
    disarm: int = 0
    save: int = 0
    search: int = 0
    search_interval: int = 0
    stealth: int = 0


class Growth(Part, frozen=True, kw_only=True):
    melee: Natural
    bows: Natural
    devices: Natural
    disarm: Natural
    save: Natural


class Origin(Entry, frozen=True, kw_only=True):
    """What a race and a class have in common. A character has the sum of both."""

    name: Name
    description: str
    stats: dict[Stat, Annotated[int, Meta(ge=-15, le=30)]] = {}
    land: Land = MAIN_LAND
    hit_die: Natural
    skills: Skills = Skills()
    exp_penalty: Natural = 0
    """Percent."""


class Race(Origin, frozen=True, kw_only=True):
    classes: tuple[str, ...]
    body_weight: Positive
    """Pounds."""
    heritage: Heritage | None = None
    powers: Powers = NO_POWERS
    prices: dict[str, Positive] = {}
    """As a shop owner, the percent charged to each race; 100 where absent."""


class Casting(Part, frozen=True, kw_only=True):
    stat: Stat
    first_level: Positive


class KitItem(Part, frozen=True, kw_only=True):
    """Worn from the start, if it can be."""

    item: str
    count: Positive = 1


class Plain(Part, frozen=True, kw_only=True):
    """Set figures in place of rolled ones. Strength is a plain count, and weight is no burden.

    Each point of strength over 10 is a point to hit, and every two a point of damage.
    """

    stats: dict[Stat, Annotated[int, Meta(ge=3, le=118)]]
    hp: Positive
    hp_per_level: Natural
    ac_per_level: Natural
    str_per_level: Natural
    pack_size: Annotated[int, Meta(ge=1, le=26)]
    powers: Powers = NO_POWERS


class Prayer(Part, frozen=True, kw_only=True):
    """Once in a character's life, answered or not."""

    deity: Name
    percent: Dice
    effects: Effects


class Class(Origin, frozen=True, kw_only=True):
    growth: Growth
    casting: Casting | None = None
    profession: Profession | None = None
    titles: Annotated[tuple[Name, ...], Meta(min_length=MAX_LEVEL, max_length=MAX_LEVEL)]
    kit: tuple[KitItem, ...]
    gold: Natural
    plain: Plain | None = None
    prayer: Prayer | None = None


class Solo(Part, frozen=True, kw_only=True, rename={"class_": "class"}):
    """A game of its own: a set hero, born in a dungeon, who never meets the rest of the world."""

    race: str
    class_: str
    dungeon: str
    daily: bool = False
    """Everyone gets the same seed on the same day, and each account one try at it."""
    symbols: dict[Glyph, Annotated[str, Meta(min_length=1, max_length=1)]] = {}
    """What a terminal that is not limited to ASCII draws for each glyph."""


class Mode(Entry, frozen=True, kw_only=True):
    name: Name
    description: str
    lives: Positive | None = None
    """Without end, if absent."""
    economy: Name
    """Only characters of one economy share parties, trades and goods."""
    ranked: bool = True
    score_percent: Positive = 100
    """Its score on the ladder, as a share of its experience."""
    solo: Solo | None = None


class SpellTerms(Part, frozen=True, kw_only=True):
    level: Positive
    mana: Positive
    fail: Percent
    exp: Natural


class Spell(Entry, frozen=True, kw_only=True):
    name: Name
    book: str = ""
    effects: Effects
    classes: dict[str, SpellTerms] = {}
    school: School | None = None
    """In place of a book and classes: every profession of that school comes to know it."""
    cost: Positive = 1
    """For a spell of a school, in mana."""


class Status(Entry, frozen=True, kw_only=True):
    """Powers that last a number of turns."""

    label: Name
    """An adjective, as in "Blind"."""
    good: bool = False
    begins: str
    ends: str
    powers: Powers = NO_POWERS
    prevented_by: Trait | None = None
    lengthens: bool = True
    """Whether a second dose adds its turns; if not, it does nothing."""
    toggles: bool = False
    """Whether a second dose calls it off."""
    until: Literal["battle_ends", "surface", "cured"] | None = None
    """The first two end it early for the members of a band. With the last, time does not."""
    on_end: Effects = ()
    """What happens when it runs out."""
