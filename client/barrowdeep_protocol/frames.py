"""The frame: what has changed, of all a character knows, since the last one.

A square is named by its index, `y * width + x`.
"""

from typing import Literal

from barrowdeep_protocol.bands import BandView, HouseView
from barrowdeep_protocol.common import Colour, Message, Record

Need = Literal["aim", "item", "symbol"]
Tone = Literal["plain", "good", "bad", "warning", "notice"]
Feeling = Literal["boring", "special", "challenge", "somewhat_dangerous", "danger", "terrifying"]


class FloorView(Record):
    """A new floor: forget the map, laws, sites, actors and piles, then read on."""

    place: str
    name: str
    depth: int
    """0 in a town."""
    last_depth: int
    width: int
    height: int
    region: str | None = None
    """The dungeon or town whose look this floor borrows, if any."""


class FeelingView(Record):
    """The floor feeling, or the seconds until it is earned. Neither in a town."""

    tier: Feeling | None = None
    wait: float = 0
    commanding: bool = False
    """A boss is here. Told only in ranked dungeons, with the tier."""


class SiteView(Record):
    """A town or a dungeon's entrance on the overland. `take_stairs` on its square enters it."""

    place: str
    name: str
    cell: int
    glyph: str
    colour: Colour
    visited: bool = False
    """Whether `travel` can go there."""
    warning: str | None = None
    """Why a player should be asked before going in."""


class ActorView(Record):
    """Someone who came into view, or whose looks changed. Replaces any with the same `id`."""

    id: int
    cell: int
    name: str
    glyph: str
    colour: Colour
    health: int
    """Tenths of full health, rounded up."""
    kind: str | None = None
    """The kind of monster; null for a player."""
    unaware: bool = False
    unique: bool = False
    boss_percent: int | None = None
    """For a boss, its health in hundredths."""
    ally: bool = False
    ghost: bool = False
    companion: bool = False
    """One of your own band, or a companion in another's: no player to talk or trade with."""


class PileView(Record):
    """The top item of a pile, as last seen."""

    cell: int
    name: str
    glyph: str
    colour: Colour
    more: int = 0
    """How many other items lie under it."""


class ItemView(Record):
    id: int
    name: str
    """With its count, as in "3 Flasks of Oil"."""
    glyph: str
    colour: Colour
    category: str
    order: int
    """Lists sort by this, then by `id`."""
    count: int
    weight: int
    """Of one, in tenths of a pound."""
    kind: str | None = None
    """Null until the character knows what it is."""
    fits: str | None = None
    """The sort of slot it can be worn in."""
    worn: str | None = None
    """The slot it is worn in."""
    verb: str | None = None
    """What `use` does with it ("drink", "read"), if anything."""
    needs: Need | None = None
    identified: bool = True
    ammo: bool = False
    """Whether some kind of bow fires it."""
    chest: bool = False
    heals: int = 0
    """The hit points that using it is known to restore, on average."""
    escapes: int = 0
    """How far using it is known to teleport."""
    shareable: bool = False
    """Whether it can be used on an ally."""
    ready: bool = True
    """False while it is known to be recharging or empty."""
    roomless: bool = False
    """It takes no room in the pack."""
    runes: bool = False
    """It must be translated before it can be used."""


class Vitals(Record):
    hp: int
    max_hp: int
    mana: int
    max_mana: int


class Condition(Record):
    label: str
    good: bool = False


class Status(Record):
    title: str
    level: int
    exp: int
    next_exp: int | None
    gold: int
    lives: int
    ac: int
    speed: str
    """One of: Very Slow, Slow, Normal, Fast, Very Fast."""
    stats: dict[str, str]
    """As players write them: {"str": "18/20", ...}."""
    drained: list[str]
    conditions: list[Condition]
    """Ailments, boons, hunger and burden."""
    searching: bool
    can_learn: int
    """How many more spells may be learnt now."""
    endless: bool = False
    """Its lives never run out, whatever `lives` says."""
    ghost: bool = False
    patient: bool = False
    """Whether patient time is asked for; `pace` says if it applies."""
    watchable: bool = False
    ignoring: list[str] = []
    can_pray: bool = False


class Activity(Record):
    """What the character keeps doing; no label when it has stopped. `steps` is a meter's size."""

    label: str | None = None
    step: int = 0
    steps: int = 0


class RunView(Record):
    """In a solo mode. Each meter is its step, then its size."""

    turns: int
    binding: tuple[int, int]
    study: tuple[int, int]


class SpellView(Record):
    """A spell of the character's class from a book it carries."""

    id: str
    name: str
    level: int
    mana: int
    fail: int
    """Percent, given enough mana."""
    text: str
    state: Literal["known", "learnable", "later"]
    needs: Need | None = None
    heals: int = 0
    escapes: int = 0
    shareable: bool = False
    needs_mana: bool = False
    """It cannot be cast at all without enough."""


class Ware(Record):
    item: ItemView
    price: int


class ShopView(Record):
    """The shop the character stands in; no name once it has left."""

    name: str | None = None
    owner: str = ""
    wares: list[Ware] = []
    offers: list[tuple[int, int]] = []
    """[item id, gold for one] for each carried item the shop would buy."""


class LockerView(Record):
    """The character's locker, while it stands at the lockers; no size once it has left."""

    size: int = 0
    items: list[ItemView] = []


class Member(Record):
    name: str
    level: int
    health: int | None = None
    """Tenths; null while out of the world, as is `place`."""
    place: str | None = None
    depth: int = 0
    cell: int | None = None
    """If on the same floor."""
    ghost: bool = False


class PartyView(Record):
    """No name once the character is in no party. `members` are the others."""

    name: str | None = None
    leader: str = ""
    members: list[Member] = []


class Offer(Record):
    items: list[ItemView] = []
    """Each with the count that is offered."""
    gold: int = 0
    confirmed: bool = False


class TradeView(Record):
    """No partner once the trade is done or off."""

    partner: str | None = None
    version: int = 0
    mine: Offer | None = None
    theirs: Offer | None = None


class Proposal(Record):
    """Accept with `join_party` or `open_trade`. It lapses after a minute."""

    kind: Literal["party", "trade"]
    by: str


class Flash(Record):
    """A bolt, beam or blast, to show for a moment."""

    cells: list[int]
    colour: Colour


class Line(Record):
    text: str
    tone: Tone = "plain"
    grave: bool = False
    """The player should have to acknowledge it before going on."""


class Frame(Message):
    """An absent field has not changed. Apply the fields in the order they are defined."""

    ack: int
    """The last command received. It is finished unless it is in `queue`."""
    queue: list[int] | None = None
    """The commands still waiting, next first. Absent when there are none."""
    floor: FloorView | None = None
    feeling: FeelingView | None = None
    laws: list[str] | None = None
    """All the laws of this floor, a few words each."""
    sites: list[SiteView] | None = None
    """All that are known on this floor."""
    at: int | None = None
    cells: list[int] | None = None
    """Pairs of square and value. The value is twice the terrain's index, plus 1 while in view."""
    gone: list[int] | None = None
    """Actors no longer in view."""
    actors: list[ActorView] | None = None
    moves: list[int] | None = None
    """Pairs of actor and square."""
    piles_gone: list[int] | None = None
    piles: list[PileView] | None = None
    underfoot: list[ItemView] | None = None
    items_gone: list[int] | None = None
    items: list[ItemView] | None = None
    """Carried items that are new or changed."""
    vitals: Vitals | None = None
    run: RunView | None = None
    status: Status | None = None
    activity: Activity | None = None
    spells: list[SpellView] | None = None
    shop: ShopView | None = None
    locker: LockerView | None = None
    timers: dict[str, int] | None = None
    """Turns left, by the label of each timed condition."""
    pace: Literal["normal", "slowed", "hurried", "patient"] | None = None
    party: PartyView | None = None
    trade: TradeView | None = None
    band: BandView | None = None
    house: HouseView | None = None
    proposals: list[Proposal] | None = None
    """New ones."""
    flashes: list[Flash] | None = None
    lines: list[Line] | None = None
