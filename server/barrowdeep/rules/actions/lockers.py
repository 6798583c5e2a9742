"""A character's own locker, which is the same in every town and outlasts a death."""

from barrowdeep.rules.actions.carrying import releasable
from barrowdeep.rules.commands import how_many, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items import custody
from barrowdeep.rules.player import Player
from barrowdeep_protocol.commands import Fetch, Stash

_TURNS = 0.2


def _require_lockers(player: Player) -> None:
    if not player.floor.terrain_at(player.cell).locker:
        raise RefusedError(Reason.NO_LOCKER)


@performs(Stash)
def stash(player: Player, command: Stash) -> float:
    _require_lockers(player)
    item = releasable(player, command.item)
    count = how_many(item, command.count)
    if item.artifact:
        raise RefusedError(Reason.NOT_HOARDED)
    if player.locker.room_for(item) < count:
        raise RefusedError(Reason.LOCKER_FULL)
    custody.move(item, player.pack, player.locker, count)
    player.tell(Fact.STASHED, item=item, amount=count)
    return _TURNS


@performs(Fetch)
def fetch(player: Player, command: Fetch) -> float:
    _require_lockers(player)
    if not (item := player.locker.find(command.item)):
        raise RefusedError(Reason.NO_ITEM)
    count = how_many(item, command.count)
    if player.pack.room_for(item) < count:
        raise RefusedError(Reason.PACK_FULL)
    player.tell(
        Fact.PICKED_UP, item=custody.move(item, player.locker, player.pack, count), amount=count
    )
    return _TURNS
