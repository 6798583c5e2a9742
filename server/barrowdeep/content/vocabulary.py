"""The words content may use because a rule reads each of them."""

from typing import Annotated, Literal, cast, get_args

import msgspec
from msgspec import Meta

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Glyph = Annotated[str, Meta(pattern=r"^[ -~]$")]
Natural = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Depth = Annotated[int, Meta(ge=0, le=255)]

MAIN_LAND = "main"
Land = Name
"""A free word. A place draws its monsters, finds and traps from those of its own land alone."""

Stat = Literal["str", "int", "wis", "dex", "con", "chr"]
STATS: tuple[Stat, ...] = get_args(Stat)

Attribute = Literal["strength", "agility", "intuition", "memory", "reasoning", "presence", "wisdom"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Talent = Literal[
    "locks", "traps", "gambling", "trading", "unarmed", "arms", "bows", "identifying", "runes"
]
TALENTS: tuple[Talent, ...] = get_args(Talent)
School = Literal["cleric", "mage"]

Element = Literal[
    "fire",
    "cold",
    "acid",
    "lightning",
    "poison",
    "light",  # these two hurt only monsters that are vulnerable to them
    "stone_to_mud",
    "radiance",
    "darkness",
    "sound",
    "confusion",
    "shards",
    "water",
    "nexus",
    "nether",
    "chaos",
    "disenchantment",
    "time",
    "mana",
    "disintegration",
]

Bonus = Literal[
    Stat,
    "to_hit",
    "to_dam",
    "ac",
    "skill",  # melee and bow skill
    "max_hp",
    "max_mana",  # for those who have any
    "blows",
    "luck",  # each point is 5% that a kill's loot is a grade better, or worse
    "magic_resistance",  # the percent of monsters' spells that fail on the bearer
    "spell_power",  # the percent added to the dice of the bearer's spells
    "antimagic",  # the percent of spells stopped within a ninth as many squares; at most 75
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
    "binding_curse",  # of the item itself: nothing lifts it
    "reflects",  # half of all bolts
    "resists_teleport",  # half of all hostile teleports
    "anchored",  # no teleport or recall, own or hostile
    "anchor_field",  # the same, for all within tuning.anchor_radius
    "martyr",  # no ailment or teleport at all, and no healing
    "sheltered",  # 2 blows in 5 glance off, and the rest are halved
    "never_mends",  # wounds do not close by themselves
    "spent",  # only for a status to be prevented by
    "vigorous",  # twice the hit points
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
    "silenced",  # casts no spell
    # Monsters.
    "invisible",  # a player too, to monsters without see_invisible
    "cold_blooded",  # unseen by infravision
    "never_moves",
    "opens_doors",
    "bashes_doors",
    "passes_walls",
    "bores_walls",
    "aquatic",  # never leaves water
    "breeds",
    "coward",  # runs when badly hurt
    "takes_items",
    "never_sleeps",  # cannot be put to sleep
    "never_confused",
    "friendly",  # follows a player, and fights beside them
    "relentless",  # no magic touches it, and it finds its way from anywhere on the floor
]

SUSTAINS: dict[Stat, Trait] = {stat: cast(Trait, f"sustain_{stat}") for stat in STATS}

Slot = Literal[
    "weapon", "bow", "body", "cloak", "shield", "head", "hands", "feet", "ring", "neck", "light"
]

Law = Literal[
    "peaceful",  # nothing hostile works, and the terrain cannot be changed
    "no_hunger",  # food and fuel are not used up
    "no_death",  # defeat sends a character to town, for some experience and gold
    "non_lethal",  # defeat sends a character to town, for some of its pack
    "final_death",  # every death is the last
    "one_way",  # no stairs lead back; the last floor's lead out
    "no_recall",  # neither in nor out
    "no_recall_in",
    "recall_from_last",  # out from the last floor only, and never in
    "recall_allowed",  # out, whatever the other laws say
    "no_map",  # nothing out of sight is remembered
    "no_magic_map",
    "no_genocide",
    "no_destruction",
    "no_uniques",
    "own_uniques",  # its uniques do not count against the world's one of each
    "vaults_anchor",  # no teleport or recall from inside a vault
    "winners_only",
    "private",  # each character gets floors of its own, discarded when left
    "turn_based",  # it waits for its player, even one who has left the game; needs "private"
    "no_feelings",
    "exp_from_treasure",  # gold is experience; kills, locks and traps give none
    "death_at_zero",  # of hit points, strength or level
    "auto_pickup",
    "uncharted",  # a band remembers what is out of sight only while it is mapping
    "battlefield",  # reached by an ambush in the wild, and left by retreat or victory
]


class Part(msgspec.Struct, frozen=True, eq=False, kw_only=True, forbid_unknown_fields=True):
    """A table in a content file."""


class Entry(Part, frozen=True, kw_only=True):
    """A top-level table. Its `id` is its key in the file, and is what saved worlds refer to."""

    id: str
