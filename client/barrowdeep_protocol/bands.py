"""A band: a character and its companions. A member is named by its number; the leader's is 0.

One member at a time is *in hand*. Frames show its pack, figures and square, and it carries out
the ordinary commands. The commands here take no time unless they say so.
"""

from typing import Annotated, Literal

from msgspec import Meta

from barrowdeep_protocol.commands import Command, Count
from barrowdeep_protocol.common import Direction, Record
from barrowdeep_protocol.requests import Id, Request, Short

Stance = Literal["bold", "guarded", "passive"]
AdventurerName = Annotated[str, Meta(min_length=1, max_length=12)]


class BandCommand(Command):
    """For the band as a whole, whoever is in hand."""


class Direct(BandCommand):
    """Take a living member in hand."""

    member: Id


class SetStance(BandCommand):
    """Bold members seek the enemy out, guarded ones keep their places, passive ones only defend."""

    member: Id
    stance: Stance


class SetFormation(BandCommand):
    """One of `band.formations`. Not in battle."""

    formation: Short


class Reorder(BandCommand):
    """Move a member to a position, counted from 0. Not in battle."""

    member: Id
    position: Annotated[int, Meta(ge=0, le=8)]


class TakeTurns(BandCommand):
    """In a battle in patient time, have each member come into hand in its turn."""

    on: bool


class Hand(BandCommand):
    """Move an item, gold or both between two members; in a guild, between any two on the roll."""

    giver: Id
    taker: Id
    item: Id | None = None
    count: Count | None = None
    gold: Id = 0


class Parry(Command):
    """Spend the turn trying to stop one blow."""


class Punch(Command):
    """Strike the monster that way with bare hands, whatever weapon is worn."""

    direction: Direction


class Appraise(Command):
    """Spend a turn trying to identify an item that the member in hand carries. Not in battle."""

    item: Id


class Translate(Command):
    """Spend a turn trying to read a scroll's runes, which may destroy it. Not in battle."""

    item: Id


class Call(BandCommand):
    """In a guild, roll a recruit, in place of any not yet enrolled. It becomes `house.draft`."""

    name: AdventurerName
    race: Short


class Shape(BandCommand):
    """Spend all of the draft's points and picks, and give it a profession. It can be done again."""

    bonus: Annotated[dict[Short, Annotated[int, Meta(ge=0, le=100)]], Meta(max_length=7)]
    profession: Short
    picks: Annotated[list[Short], Meta(max_length=100)]


class Enrol(BandCommand):
    """Keep the draft as it is shaped. A recruit goes on the roll, not into the band."""


class Muster(BandCommand):
    """In a guild, take an adventurer from the roll into the band, or leave one there."""

    member: Id
    joins: bool


class Train(BandCommand):
    """In a guild, turn an adventurer's experience into levels."""

    member: Id


class Rename(BandCommand):
    member: Id
    name: AdventurerName


class Dismiss(BandCommand):
    """In a guild, strike an adventurer off the roll for good, with all it carries."""

    member: Id


class Stake(BandCommand):
    """In a gambling house, begin a hand of blackjack with the gold of the member in hand."""

    gold: Id


class Draw(BandCommand):
    """Hit, or else stand."""

    hit: bool


class AskAdventurer(Request):
    """The record and belongings of a member, or of one on the roll. Answered by `page`."""

    member: Id


class AskQuest(Request):
    """The quest of this land, and how far it has got. Answered by `page`."""


class Adventurer(Record):
    number: int
    name: str
    calling: str
    """Its race and profession."""
    title: str
    level: int
    hp: int
    max_hp: int
    mana: int
    max_mana: int
    stance: Stance
    dead: bool = False
    may_train: bool = False
    ailments: list[str] = []
    identifying: int = 0
    runes: int = 0
    """Its percent chance at `appraise`, and at `translate`."""


class BandView(Record):
    """No members once the character has left the lands where it leads one."""

    members: list[Adventurer] = []
    """By position."""
    in_hand: int = 0
    formation: str = ""
    formations: list[str] = []
    takes_turns: bool = False
    battle: bool = False
    battlefield: bool = False
    """Here `take_stairs` is a retreat, from any square."""
    mapping: bool = False


class Holdings(Record):
    member: int
    gold: int
    items: list[tuple[int, str, int]]
    """The id, name and count of each."""


class Option(Record):
    id: str
    name: str
    text: str = ""


class Draft(Record):
    """An adventurer whose record is not finished: a recruit, or a new character itself."""

    name: str
    race: str
    attributes: dict[str, int]
    """As rolled."""
    points: int
    picks: int
    professions: list[Option]
    talents: list[Option]
    record: list[tuple[str, str]] = []
    """Its figures, once it has been shaped."""
    own: bool = False


class Cards(Record):
    """The hand in play, or the last. The dealer's second card is shown when it is over."""

    stake: int
    hand: list[str]
    total: int
    dealer: list[str]
    dealer_total: int
    outcome: Literal["won", "lost", "returned"] | None = None


class HouseView(Record):
    """What the band can do where it is."""

    kind: Literal["guild", "gambling"] | None = None
    holdings: list[Holdings] = []
    """Of all who can be handed things. Empty in battle."""
    roll: list[Adventurer] = []
    """Those who are not in the band."""
    races: list[Option] = []
    draft: Draft | None = None
    greatest_stake: int = 0
    cards: Cards | None = None


BandCommands = (
    Direct
    | SetStance
    | SetFormation
    | Reorder
    | TakeTurns
    | Hand
    | Parry
    | Punch
    | Appraise
    | Translate
    | Call
    | Shape
    | Enrol
    | Muster
    | Train
    | Rename
    | Dismiss
    | Stake
    | Draw
)
