"""Kinds of item, their categories, egos and artifacts."""

from typing import Annotated, Literal

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.powers import NO_POWERS, Powers
from barrowdeep.content.vocabulary import (
    MAIN_LAND,
    Bonus,
    Depth,
    Element,
    Entry,
    Glyph,
    Land,
    Name,
    Natural,
    Part,
    Percent,
    Positive,
    Slot,
    Stat,
)
from barrowdeep_protocol.common import Colour

Pounds = Annotated[float, Meta(ge=0, le=1000)]


class Category(Entry, frozen=True, kw_only=True):
    """Packs list items in the order their categories are defined."""

    name: Name
    """As in "Potion~". In all item names, ~ marks where the plural's ending goes."""
    glyph: Glyph
    slot: Slot | None = None
    stacks: bool = False
    money: bool = False
    """Goes to the purse; an item's count is its worth."""
    roomless: bool = False
    """It takes no room in a pack. Of such ammunition, the number left is told at each shot."""
    trial_exp: Dice | None = None
    """Using an unknown one always makes it known, and earns this. L is the depth."""
    verb: str | None = None
    """What using one is called."""
    read: bool = False
    """Using one takes sight, light and a clear head."""
    device: Natural | None = None
    """Using one takes device skill, against the item's depth plus this."""
    aimed: bool = False
    """An unknown one always asks for an aim, so that the question gives nothing away."""
    shatters: bool = False
    """A thrown one breaks, and its effects fall on the monster it hits."""
    enchants: tuple[Literal["to_hit", "to_dam", "ac"], ...] = ()
    """The bonuses a magical one has."""
    destroyed_by: frozenset[Element] = frozenset()
    flavours: dict[Name, Colour] = {}
    """Looks that hide the kind until it is known, dealt differently to each character."""
    veiled: bool = False
    """Even the flavour is hidden until one is identified, and only using it tells the kind."""
    runic: bool = False
    """A found one cannot be used until it is translated."""
    unknown_cost: Natural = 0
    weight: Pounds = 0
    """For kinds that give none. Flavoured kinds may not, as it would tell them apart."""


class Launcher(Part, frozen=True, kw_only=True):
    ammo: str
    """A category."""
    times: Positive
    quiver: str | None = None
    """A kind of ammunition that it never runs out of."""
    on_hit: Effects = ()


class Chest(Part, frozen=True, kw_only=True):
    drops: Dice
    traps: tuple[str, ...] = ()
    """Trap terrains, one of which guards most such chests."""


class ItemKind(Entry, frozen=True, kw_only=True):
    name: Name
    category: str
    colour: Colour = "white"
    depth: Depth | None = None
    """Its native depth. Never found at random, if absent."""
    land: Land = MAIN_LAND
    commonness: Annotated[int, Meta(ge=1, le=20)] = 1
    """How many times it stands in the list that finds are drawn from."""
    cost: Natural = 0
    weight: Pounds | None = None
    found: Dice = Dice(1)
    """The size of a stack when found, or the worth of money. L is the depth."""
    dice: Dice | None = None
    """Damage when wielded, fired or thrown."""
    ac: Natural = 0
    powers: Powers = NO_POWERS
    cursed: bool = False
    launcher: Launcher | None = None
    effects: Effects = ()
    """Using it spends a charge, or starts it recharging, or else uses it up."""
    charges: Dice | None = None
    recharge: Natural = 0
    """Turns."""
    fuel: Natural = 0
    """Turns of light when full. A light without fuel shines for ever."""
    refillable: bool = False
    lasting: bool = False
    """Using it does not use it up."""
    two_handed: bool = False
    """It cannot be used with a shield."""
    chest: Chest | None = None
    description: str = ""
    """Colour only: what it does is worded from the fields above."""

    @property
    def is_counted(self) -> bool:
        """A ruby is, and gold is not."""
        return "~" in self.name


class Ego(Entry, frozen=True, kw_only=True):
    name: Name
    """Follows the kind's name, as in "of Might" or "(Defender)"."""
    categories: tuple[str, ...]
    odds: Positive = 1
    """Its share among the egos of a category."""
    powers: Powers = NO_POWERS
    cursed: bool = False
    """Given to cursed finds instead of good ones."""
    cost: Natural = 0
    cost_per: dict[Bonus, Natural] = {}
    sustains_by_strength: tuple[Stat, ...] = ()
    """The stat sustained at +1 strength, at +2, and so on."""
    ac_base: Positive = 1
    ac_cap: Positive = 20
    """The least and most its enchantment of armour class can be."""


class Activation(Part, frozen=True, kw_only=True):
    effects: Effects
    recharge: Natural = 0
    mana: Natural = 0
    """Whoever has too little faints, as when casting."""


class Unmaking(Part, frozen=True, kw_only=True):
    """Thrown or dropped onto one of these terrains in this dungeon, the artifact is destroyed."""

    dungeon: str
    terrain: tuple[str, ...]
    weakens: str
    """A unique, until it is next killed."""
    hp_percent: Annotated[int, Meta(ge=1, le=100)]
    speed: Natural = 0
    """The points it loses."""


class Artifact(Entry, frozen=True, kw_only=True):
    name: Name
    """The whole name, as in "The Stone of Lore"."""
    base: str
    description: str
    depth: Depth
    rarity: Positive = 1
    """An excellent find of its base kind is this artifact 1 time in so many."""
    cost: Natural
    dice: Dice | None = None
    powers: Powers = NO_POWERS
    activation: Activation | None = None
    cursed: bool = False
    many: bool = False
    """It exists in any number, outside the registry."""
    winners_only: bool = False
    """Only a winner, even a fallen one, can wear it. Winners can take up no other artifact."""
    users: tuple[str, ...] = ()
    """The classes that can wear it; any, if empty."""
    least_level: Positive = 1
    """To wear it."""
    land: Land = MAIN_LAND
    """One of another land is open to winners too, and its guardian has no other prize."""
    slays_pretenders: bool = False
    """Anyone else who tries dies of it."""
    barred_by: str | None = None
    """It is never found for a character who has killed this unique."""
    unmade: Unmaking | None = None


class ShopOwner(Part, frozen=True, kw_only=True):
    name: Name
    race: str
    purse: Positive
    """The most paid for one item."""
    markup: Annotated[int, Meta(ge=125, le=199)]
    """Percent. From 125 up, no race or charisma can sell for more than it buys."""


class Shop(Entry, frozen=True, kw_only=True):
    name: Name
    owners: Annotated[tuple[ShopOwner, ...], Meta(min_length=1)]
    buys: tuple[str, ...]
    """Categories."""
    staples: tuple[str, ...] = ()
    """Kinds topped up at every turnover."""
    wares: tuple[str, ...] = ()
    """Kinds that come and go."""
    shelves: Annotated[int, Meta(ge=1, le=40)] = 18
    """How many stacks of wares it restocks to, besides its staples."""
    depth: Depth = 7
    """Its wares are enchanted as if found here."""
    premium: Positive = 1
    """What it asks is multiplied by this."""
    turnover: Percent = 25
    """The share of its other stock that goes at each turnover."""
