"""The words content may use because a rule reads each of them, and the record they combine into."""

from typing import Annotated, Literal, cast, get_args

import msgspec
from msgspec import Meta

from barrowdeep.content.dice import Dice

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Glyph = Annotated[str, Meta(pattern=r"^[ -~]$")]
Natural = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Depth = Annotated[int, Meta(ge=0, le=255)]

Stat = Literal["str", "int", "wis", "dex", "con", "chr"]
STATS: tuple[Stat, ...] = get_args(Stat)

Element = Literal["fire", "cold", "acid", "lightning", "poison", "light", "stone_to_mud"]

Bonus = Literal[
    Stat,
    "to_hit",
    "to_dam",
    "ac",
    "skill",  # melee and bow skill
    "max_hp",
    "speed",
    "stealth",
    "search",
    "perception",  # shortens the gap between automatic searches
    "infravision",
    "digging",
    "light",  # radius
]

Trait = Literal[
    # Boons and banes that gear, races and statuses give.
    "free_action",
    "see_invisible",
    "regeneration",
    "mana_regeneration",
    "slow_digestion",
    "feather_fall",
    "levitation",
    "fearless",
    "never_blind",
    "hold_life",
    "aggravates",
    "teleports",  # at random, now and then
    "invulnerable",
    "protected_from_evil",
    "confusing_touch",
    "acid_proof",  # of the item itself
    "sustain_str",
    "sustain_int",
    "sustain_wis",
    "sustain_dex",
    "sustain_con",
    "sustain_chr",
    # Ailments.
    "blind",
    "confused",
    "afraid",
    "paralysed",
    "poisoned",
    "hallucinating",
    # Monsters.
    "invisible",
    "cold_blooded",  # unseen by infravision
    "never_moves",
    "opens_doors",
    "bashes_doors",
    "passes_walls",
    "breeds",
    "coward",  # runs when badly hurt
    "takes_items",
    "never_sleeps",  # cannot be put to sleep
    "never_confused",
]

SUSTAINS: dict[Stat, Trait] = {stat: cast(Trait, f"sustain_{stat}") for stat in STATS}

Slot = Literal[
    "weapon", "bow", "body", "cloak", "shield", "head", "hands", "feet", "ring", "neck", "light"
]

Law = Literal[
    "peaceful",  # nothing hostile works, and the terrain cannot be changed
    "no_hunger",  # food and fuel are not used up
    "no_death",  # defeat sends a character to town and costs no life
]


class Part(msgspec.Struct, frozen=True, eq=False, kw_only=True, forbid_unknown_fields=True):
    """A table in a content file."""


class Entry(Part, frozen=True, kw_only=True):
    """A top-level table. Its `id` is its key in the file, and is what saved worlds refer to."""

    id: str


class Slay(Part, frozen=True, kw_only=True):
    """Multiplies a weapon's dice against monsters with a tag, or vulnerable to an element."""

    times: Annotated[float, Meta(gt=1, le=10)]
    tag: str | None = None
    element: Element | None = None


class Powers(Part, frozen=True, kw_only=True):
    """What a race, a status or a worn item confers. Items roll their bonuses when made."""

    bonus: dict[Bonus, Dice] = {}
    traits: frozenset[Trait] = frozenset()
    resists: frozenset[Element] = frozenset()
    slays: tuple[Slay, ...] = ()

    def steady(self, bonus: Bonus) -> int:
        """The bonus as a race or status gives it: dice count as their mean."""
        dice = self.bonus.get(bonus)
        return int(dice.mean()) if dice else 0


NO_POWERS = Powers()
