"""Kinds of monster, and the blows and abilities they are put together from."""

from typing import Annotated, Literal

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.vocabulary import (
    MAIN_LAND,
    Depth,
    Element,
    Entry,
    Glyph,
    Land,
    Law,
    Name,
    Natural,
    Part,
    Percent,
    Positive,
    Trait,
)
from barrowdeep_protocol.common import Colour

Quality = Literal["plain", "good", "great"]


class Attack(Entry, frozen=True, kw_only=True):
    """What a landed blow does beyond its dice."""

    name: str
    """Completes "It bites ...", as in "to poison". Empty for a plain wound."""
    power: int
    """To hit, before three times the monster's level is added."""
    armour_softens: bool = False
    against_level: bool = False
    """Rolled against the victim's level instead of armour class."""
    element: Element | None = None
    dice_drain_exp: bool = False
    """The dice take experience instead of hit points."""
    fatal: bool = False
    """It never misses, and kills whoever is not invulnerable."""
    effects: Effects = ()


class Blow(Part, frozen=True, kw_only=True):
    verb: Name
    """Completes "It ... you", as in "bites" or "gazes at"."""
    dice: Dice = Dice(0)
    attack: str = "hurt"


class Ability(Entry, frozen=True, kw_only=True):
    """A spell, breath or missile. Its subject is the monster's target."""

    name: Name
    """Completes "It can ...", as in "breathe fire"."""
    verb: str
    """Completes "It ...", as in "breathes fire"."""
    effects: Effects
    missile: str = ""
    """What its bolt is called, as in "arrow"."""
    bodily: bool = False
    """It is no spell, so anti-magic does not stop it. Nor does it stop any breath."""


class FixedDrop(Part, frozen=True, kw_only=True):
    """An item kind, an artifact, or with neither a great item."""

    item: str | None = None
    artifact: str | None = None
    count: Positive = 1
    randomised: bool = False
    """Made into a lesser, randomly made artifact."""
    each: bool = False
    """One for each character credited with the kill."""
    always: bool = False
    """The artifact leaves whoever had it."""


class Haunt(Part, frozen=True, kw_only=True):
    """It is on every new floor this deep whose players have all killed `after` and not won.

    It leaves when anyone else comes, unless someone fit to face it is there: then the newcomer
    is sent to town.
    """

    from_depth: Depth
    after: str
    laws: frozenset[Law] = frozenset()
    """Its floor keeps these even when it has gone."""
    hp_per_player: Natural = 0
    """For each player after the first. So many more players also add a point of speed:"""
    players_per_speed: Positive = 2


class Legacy(Part, frozen=True, kw_only=True):
    """What killing a unique changes, for each character credited."""

    wins: bool = False
    also_slain: tuple[str, ...] = ()
    floor_laws: frozenset[Law] = frozenset()
    first_time: Effects = ()
    every_time: Effects = ()


class Drops(Part, frozen=True, kw_only=True):
    count: Dice = Dice(1)
    chance: Percent = 100
    only: Literal["gold", "items"] | None = None
    quality: Quality = "plain"


class Escort(Part, frozen=True, kw_only=True):
    monster: str
    count: Dice


class MonsterKind(Entry, frozen=True, kw_only=True):
    name: Name
    """Singular, since it takes "a" and "bites": "heap of creeping coins"."""
    description: str
    glyph: Glyph
    colour: Colour
    level: Depth
    """Also its native depth."""
    land: Land = MAIN_LAND
    rarity: Positive = 1
    """It is this many times rarer than others; for a boss, the 1 in so many that it is at home."""
    unique: bool = False
    hp: Dice
    ac: Natural
    exp: Annotated[float, Meta(ge=0)]
    speed: Annotated[int, Meta(ge=-2, le=12)] = 1
    notice: Annotated[int, Meta(ge=1, le=20)] = 12
    sleep: Natural = 10
    erratic: Percent = 0
    tags: frozenset[str] = frozenset()
    """Free words that slays, spells, summons and dungeons select by, such as "evil"."""
    traits: frozenset[Trait] = frozenset()
    resists: frozenset[Element] = frozenset()
    vulnerable: frozenset[Element] = frozenset()
    magic_resistance: Percent = 0
    """The chance that a `resistible` effect fails on it."""
    blows: tuple[Blow, ...] = ()
    abilities: tuple[str, ...] = ()
    casts_one_in: Positive = 5
    pack: Dice = Dice(1)
    escorts: tuple[Escort, ...] = ()
    drops: Drops | None = None
    fixed_drops: tuple[FixedDrop, ...] = ()
    never_shallower: bool = False
    """It is never found above its own level, not even in a vault."""
    never_revives: bool = False
    """A winner's other uniques come back in time, but for bosses and those of level 98 or more."""
    haunt: Haunt | None = None
    legacy: Legacy | None = None
    mimics: bool = False
    """It copies whoever releases it, in place of its own figures, and is never met otherwise."""

    @property
    def marks(self) -> frozenset[str]:
        """What dungeons and terrain select by: tags, traits, and "resists_fire" and so on."""
        return self.tags | self.traits | {f"resists_{element}" for element in self.resists}
