"""Terrain, towns, dungeons and vaults."""

from typing import Annotated, Literal

from msgspec import Meta

from barrowdeep.content.characters import MAX_LEVEL, KitItem
from barrowdeep.content.continents import Ambush, Passage
from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.vocabulary import (
    MAIN_LAND,
    Depth,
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

Builder = Literal[
    "rooms",
    "chambers",
    "cave",
    "lake",
    "tunnels",
    "round_rooms",
    "mines",
    "maze",
    "crypts",
    "halls",
    "castle",
    "ruins",
    "forest",
    "plain",
    "valleys",
    "floes",
    "islands",
]
Side = Annotated[int, Meta(ge=21, le=250)]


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
    land: Land = MAIN_LAND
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
    upright: str | None = None
    """For a wall, what it is where it runs north and south."""
    treasure: bool = False
    """Digging it out leaves gold."""
    opens_to: str | None = None
    closes_to: str | None = None
    breaks_to: str | None = None
    stairs: Literal["up", "down"] | None = None
    leads_to: str | None = None
    """For stairs in a town, the dungeon or the overland."""
    shop: str | None = None
    locker: bool = False
    house: Literal["guild", "gambling"] | None = None
    """What a band can do there."""
    ambush: Ambush | None = None
    """On an overland, how a band is waylaid on it."""
    passage: Passage | None = None
    revives: bool = False
    """A ghost that comes here lives again."""
    ward: bool = False
    """Monsters cannot enter unless they break it."""
    healing: bool = False
    """Wounds mend faster on or beside it."""
    slows: Annotated[float, Meta(ge=1, le=10)] = 1
    """A step onto it takes this many times as long, unless levitating or native."""
    native: frozenset[str] = frozenset()
    """The marks of monsters at home in it. If it has effects, no other monster enters."""
    water: bool = False
    """Aquatic monsters keep to it."""
    crossed_with: Trait | None = None
    """Though not passable, a player with this trait can walk on it."""
    illusion: bool = False
    """While it is hidden behind the look of a wall, walking into that wall finds it."""
    releases: str | None = None
    """The mimicking monster that bashing it lets out."""
    trap: Trap | None = None
    effects: Effects = ()
    """On whoever steps here without levitating."""
    message: str = ""
    """What they are told then."""


class Place(Entry, frozen=True, kw_only=True):
    name: Name
    description: str
    land: Land = MAIN_LAND
    laws: frozenset[Law] = frozenset()
    ground: str
    wall: str


class Town(Place, frozen=True, kw_only=True):
    """A drawn place, always lit: a town, the overland, or a fixed floor of a dungeon.

    Characters arrive at the @ of its map.
    """

    map: str
    legend: dict[Glyph, str]
    sites: dict[Glyph, str] = {}
    """On the overland, the symbols that stand for a town or a dungeon's entrance."""

    @property
    def whole_legend(self) -> dict[str, str]:
        """With the ground under the @ and the sites."""
        return self.legend | dict.fromkeys(("@", *self.sites), self.ground)


class FixedFloor(Part, frozen=True, kw_only=True):
    depth: Depth
    map: str
    """A town entry. Its laws are added to the dungeon's."""


class RoamingBoss(Part, frozen=True, kw_only=True):
    monster: str
    from_depth: Depth
    one_in: Positive


class Challenge(Part, frozen=True, kw_only=True):
    """A ranked dive through floors that borrow the other dungeons' looks, monsters and bosses."""

    most_exp: Natural
    most_gold: Natural
    """Beyond what the character began with."""
    gift: tuple[KitItem, ...] = ()
    themes: Annotated[tuple[str, ...], Meta(min_length=1)]
    theme_hours: Positive = 24
    roaming_boss: RoamingBoss | None = None
    honour: Name
    winners_honour: Name
    """For finishing as a winner."""


class Pursuer(Part, frozen=True, kw_only=True):
    """It comes to each floor that has been lived on for so many turns."""

    monster: str
    warns_at: Positive
    comes_at: Positive
    warning: str
    arrival: str


class Prize(Part, frozen=True, kw_only=True):
    """It lies on the last floor. Carrying it back to the stairs there wins a solo mode."""

    item: str
    honour: Name


class Dungeon(Place, frozen=True, kw_only=True):
    advised_level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] = 1
    wild: tuple[str, ...] = ()
    """Overland terrains. Its entrance is put on one, away from towns, when a world first has it."""
    first_depth: Annotated[int, Meta(ge=1, le=255)]
    last_depth: Depth
    tower: bool = False
    """Its later floors are reached by going up."""
    exp_percent: Natural = 100
    exp_percent_per_floor: Natural = 0
    boss: str | None = None
    artifact: str | None = None
    """What the boss guards."""
    artifact_always: bool = False
    """The boss always drops it, and it leaves whoever had it."""
    fixed_floors: tuple[FixedFloor, ...] = ()
    challenge: Challenge | None = None
    variants: dict[str, Percent] = {}
    """The percent of floors that take their look, laws and contents from each variant."""
    pursuer: Pursuer | None = None
    prize: Prize | None = None
    exits: Annotated[int, Meta(ge=1, le=9)] | None = None
    """How many stairs lead on, if not 4 or 5."""
    shops: tuple[str, ...] = ()
    """Shop doors, one of which stands on `shop_percent` of its floors."""
    shop_percent: Percent = 0
    builders: Annotated[dict[Builder, Positive], Meta(min_length=1)]
    """Each builder's share of the floors."""
    width: Side = 198
    height: Side = 66
    patches: dict[str, Percent] = {}
    """Terrain that grows in clumps, by percent: over ground if passable, else over wall."""
    last_patches: dict[str, Percent] = {}
    """The percents on the last floor, for patches that spread or shrink on the way there."""
    scatter: dict[str, Percent] = {}
    """Like patches, but in single squares."""
    masonry: str | None = None
    """The walls of rooms and vaults, and pillars, if not `wall`."""
    pillar: str | None = None
    """What a wall with ground all round it is, if not `masonry`."""
    paving: str | None = None
    """The paths, rails and aisles that some builders lay, if not `ground`."""
    expanse: str | None = None
    """What rivers, lakes and the gaps between islands are made of, if not `wall`."""
    shore: str | None = None
    """The ground beside the expanse, and the fords across it."""
    rivers: Annotated[int, Meta(ge=0, le=9)] = 0
    hidden_ways: dict[str, Natural] = {}
    """How many short cuts through thin walls are hidden, by their real terrain."""
    doors: bool = True
    """Vaults, pits and inner chambers have theirs regardless."""
    barred_percent: Percent = 20
    """The share of doors that are locked, stuck or secret, where there is a way round."""
    rocky: bool = True
    """It has mineral veins and rubble."""
    lit_percent: Percent | None = None
    """The share of rooms that are lit. If absent, it falls with depth."""
    daylight: bool = False
    """Everything is lit but vaults and pits."""
    glowing: tuple[str, ...] = ()
    """Terrain that lights the squares around it."""
    vault_percent: Percent | None = None
    pit_percent: Percent | None = None
    """These two replace the figures in tuning."""
    monsters: Dice = Dice("40+1d12")
    """Where L is the depth."""
    monsters_deeper: Natural = 0
    items_deeper: Natural = 0
    """The monsters and items that a floor begins with are chosen as if it were so much deeper."""
    visitors: dict[str, Percent] = {}
    """The percent of floors that have one of each monster, besides the rest."""
    stock: dict[str, Dice] = {}
    """How many heaps of each kind of item lie about, besides the rest."""
    inhabitants: dict[str, Percent] = {}
    """The percent of monsters drawn from those with each mark."""
    excludes: frozenset[str] = frozenset()
    """The marks of monsters that never live here."""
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
    anchors: bool = False
    """No teleport or recall works from inside it."""
    map: str


class Pit(Entry, frozen=True, kw_only=True):
    """A walled room packed with one family."""

    depth: Depth
    tag: str
    dangerous: bool = False
