"""Finding other players by name, asking them things, and not having to hear from them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, cast

from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.player import Player
from barrowdeep_protocol.social import AllowWatchers, Ignore
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.world.world import World

Kind = Literal["party", "trade"]

_PROPOSAL_SECONDS = 60
_MOST_IGNORED = 100


def world_of(player: Player) -> World:
    return cast("World", player.realm)


def in_play(world: World, name: str) -> Player | None:
    wanted = name.strip().lower()
    return next(
        (
            each
            for each in world.characters.values()
            if each.present and each.name.lower() == wanted
        ),
        None,
    )


def someone_else(player: Player, name: str) -> Player:
    other = in_play(world_of(player), name)
    if not other or other is player:
        raise RefusedError(Reason.NOBODY)
    return other


def require_same_economy(player: Player, other: Player) -> None:
    if player.run or other.run:
        raise RefusedError(Reason.SOLO)
    if player.mode.economy != other.mode.economy:
        raise RefusedError(Reason.OTHER_ECONOMY)


def propose(player: Player, other: Player, kind: Kind) -> None:
    """Asking again within the minute bothers nobody again, and the ignored never learn they are."""
    now = world_of(player).now
    other.proposals = {key: until for key, until in other.proposals.items() if until > now}
    if (kind, player.id) not in other.proposals and player.name not in other.ignoring:
        other.proposals[kind, player.id] = now + _PROPOSAL_SECONDS
        other.new_proposals.append((kind, player.name))
        other.notify()
    player.tell(Fact.PROPOSED, text=other.name)


def take_proposal(player: Player, by: Player, kind: Kind) -> bool:
    return player.proposals.pop((kind, by.id), 0) > world_of(player).now


@performs(Ignore, timeless=True)
def ignore(player: Player, command: Ignore) -> float:
    if command.on:
        name = someone_else(player, command.character).name
        player.ignoring = [*(each for each in player.ignoring if each != name), name][
            -_MOST_IGNORED:
        ]
    else:
        name = command.character
        player.ignoring = [each for each in player.ignoring if each.lower() != name.lower()]
    player.tell(Fact.IGNORING if command.on else Fact.HEEDING, text=printable(name))
    player.refresh()
    return 0


@performs(AllowWatchers, timeless=True)
def allow_watchers(player: Player, command: AllowWatchers) -> float:
    player.watchable = command.on
    player.refresh()
    return 0
