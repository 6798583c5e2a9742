"""Commands between players. None takes game time or waits in the queue."""

from typing import Annotated

from msgspec import Meta

from barrowdeep_protocol.commands import Command, Count
from barrowdeep_protocol.requests import Id, Short


class Invite(Command):
    """Ask a character into your party, founding one if need be."""

    character: Short


class JoinParty(Command):
    """Accept that character's invitation."""

    character: Short


class LeaveParty(Command):
    """If its leader leaves, a party ends."""


class Kick(Command):
    """For the leader."""

    character: Short


class NameParty(Command):
    """For the leader."""

    name: Annotated[str, Meta(min_length=1, max_length=24)]


class OpenTrade(Command):
    """Ask a character within 3 squares to trade, or accept its asking."""

    character: Short


class SetOffer(Command):
    """Replace your whole offer. Any change withdraws both confirmations."""

    items: Annotated[list[tuple[Id, Count]], Meta(max_length=26)] = []
    gold: Id = 0


class ConfirmTrade(Command):
    """`version` is that of the trade as you saw it; if it has changed, nothing is confirmed."""

    version: Id


class CloseTrade(Command):
    pass


class Ignore(Command):
    """Hear nothing from a character: no chat, invitation or trade."""

    character: Short
    on: bool = True


class AllowWatchers(Command):
    """Turning it off sends away those who are watching."""

    on: bool
