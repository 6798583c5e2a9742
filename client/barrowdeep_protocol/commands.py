"""What a client sends to make its character act. Each is complete, and numbered by `seq`."""

from typing import Annotated

from msgspec import Meta

from barrowdeep_protocol.common import Direction
from barrowdeep_protocol.requests import Id, Request, Short

Count = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Coordinate = Annotated[int, Meta(ge=0, le=1023)]
Square = tuple[Coordinate, Coordinate]
Aim = Direction | Square | None
"""A direction, a square as [x, y], or null for the nearest enemy in the line of fire."""


class Command(Request, kw_only=True):
    seq: Id = 0


class Walk(Command):
    """Step; or attack the monster, open the door or swap with the player that is in the way."""

    direction: Direction


class Run(Command):
    """Keep walking, round the bends of a corridor, until anything of note."""

    direction: Direction


class GoTo(Command):
    """Keep walking to a known square by a safe way, until there or in danger."""

    square: Square


class Explore(Command):
    """Keep walking to the nearest unexplored square, until anything of note."""


class Drift(Command):
    """As a ghost, float one floor back towards the surface, or one further in."""

    onward: bool = False


class Patient(Command):
    """While alone on a dungeon floor, let it move only when you do. Takes no time."""

    on: bool


class TakeStairs(Command):
    """Use the stairs or entrance underfoot."""


class Travel(Command):
    """From a town or the overland, go straight to a town or entrance visited before.

    A ghost can go to a town from anywhere.
    """

    place: Short


class Wait(Command):
    """Let one turn pass."""


class Cancel(Command):
    """Empty the queue and stop whatever the character keeps doing. Takes no time."""


class Rest(Command):
    """Keep resting until healed or disturbed."""


class Bind(Command):
    """Keep binding wounds until healed or disturbed."""

    once: bool = False
    """For one turn only."""


class Study(Command):
    """Keep studying until an item is identified, or until disturbed."""

    once: bool = False
    """For one turn only."""


class Pray(Command):
    """Spend the character's one prayer, if its class has one."""


class GiveUp(Command):
    """In a solo mode, end the run for good. Takes no time."""


class Search(Command):
    """Search the neighbouring squares once."""


class SearchMode(Command):
    """Search at every step, at the cost of a point of speed. Takes no time."""

    on: bool


class Open(Command):
    """Open a door or chest, picking its lock if need be. Without a direction, underfoot."""

    direction: Direction | None = None


class Close(Command):
    direction: Direction


class Bash(Command):
    """Keep trying to break a door, or strike a mirror."""

    direction: Direction


class Dig(Command):
    """Keep digging."""

    direction: Direction


class Disarm(Command):
    """Disarm a trap or chest. Without a direction, underfoot."""

    direction: Direction | None = None


class PickUp(Command):
    """Take an item underfoot, or everything that fits."""

    item: Id | None = None


class Drop(Command):
    """Without a count, the whole stack."""

    item: Id
    count: Count | None = None


class Wear(Command):
    item: Id


class TakeOff(Command):
    item: Id


class Inscribe(Command):
    """Label an item; empty text removes the label. Takes no time."""

    item: Id
    text: Annotated[str, Meta(max_length=24)]


class Invoke(Command, kw_only=True):
    """A command that sets off effects. The item or spell's `needs` says which choice it reads."""

    aim: Aim = None
    on_item: Id | None = None
    symbol: Annotated[str, Meta(min_length=1, max_length=1)] | None = None
    ally: Short | None = None
    """A character in view to get the good of it instead, if it is `shareable`."""


class Use(Invoke):
    """Eat, drink, read, zap, activate or pour."""

    item: Id


class Cast(Invoke):
    spell: Short
    till_kill: bool = False
    """Keep on at the same monster until it dies or is out of line, or mana runs short."""


class Learn(Command):
    spell: Short


class Fire(Command):
    """Shoot the bow. Without an item, the first ammunition that fits."""

    item: Id | None = None
    aim: Aim = None
    till_kill: bool = False
    """Keep on at the same monster until it dies or is out of line, or ammunition runs out."""


class Throw(Command):
    item: Id
    aim: Aim = None


class Stash(Command):
    """Into your locker, while standing at the lockers."""

    item: Id
    count: Count | None = None


class Fetch(Command):
    """Out of your locker."""

    item: Id
    count: Count | None = None


class Buy(Command):
    """`price` is the price of one as shown; if it has changed there is no sale."""

    item: Id
    price: Id
    count: Count = 1


class Sell(Command):
    """`price` is the offer for one as shown; if it has changed there is no sale."""

    item: Id
    price: Id
    count: Count = 1
