"""Trade between two players: both confirm the same offers, and then all of it moves or none."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from barrowdeep.rules.commands import carried, how_many, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.relics import may_take
from barrowdeep.rules.player import Player
from barrowdeep.world.company.manners import (
    propose,
    require_same_economy,
    someone_else,
    take_proposal,
    world_of,
)
from barrowdeep_protocol.social import CloseTrade, ConfirmTrade, OpenTrade, SetOffer

if TYPE_CHECKING:
    from barrowdeep.world.world import World

_REACH = 3


@dataclass
class Side:
    items: list[Item] = field(default_factory=list)
    """Each as it was when offered, with the count that is offered."""
    gold: int = 0
    confirmed: bool = False


@dataclass(eq=False)
class Trade:
    sides: dict[Player, Side]
    version: int

    def partner_of(self, player: Player) -> Player:
        return next(other for other in self.sides if other is not player)


def _within_reach(player: Player, other: Player) -> bool:
    together = player.present and other.present and player.floor is other.floor
    return together and player.floor.grid.distance(player.cell, other.cell) <= _REACH


def _amend(world: World, trade: Trade) -> None:
    # From one counter, so that a late confirmation cannot fit some later trade.
    world.last_trade_version = trade.version = world.last_trade_version + 1
    for player, side in trade.sides.items():
        side.confirmed = False
        player.notify()


def _end(world: World, trade: Trade, fact: Fact) -> None:
    for player in trade.sides:
        del world.trades[player]
        player.tell(fact)


def _still_has(player: Player, offered: Item) -> bool:
    held = player.pack.find(offered.id)
    if not held or held.count < offered.count:
        return False
    # Recharging in the pack is the one change that needs no second look.
    now = replace(held, count=offered.count, cooldown=offered.cooldown)
    return all(getattr(now, name) == getattr(offered, name) for name in Item.__slots__)


def review(world: World, trade: Trade) -> None:
    """Calls it off if the two have parted, and takes out whatever is no longer as offered."""
    if not _within_reach(*trade.sides) or any(player.ghost for player in trade.sides):
        _end(world, trade, Fact.TRADE_OFF)
        return
    for player, side in trade.sides.items():
        items = [item for item in side.items if _still_has(player, item)]
        if len(items) < len(side.items) or side.gold > player.gold:
            side.items, side.gold = items, min(side.gold, player.gold)
            _amend(world, trade)


def _trade_of(player: Player) -> Trade:
    world = world_of(player)
    if trade := world.trades.get(player):
        review(world, trade)
    if not (trade := world.trades.get(player)):
        raise RefusedError(Reason.NO_TRADE)
    return trade


@performs(OpenTrade, timeless=True)
def open_trade(player: Player, command: OpenTrade) -> float:
    world, other = world_of(player), someone_else(player, command.character)
    require_same_economy(player, other)
    if (
        not _within_reach(player, other)
        or not player.sight.sees(other)
        or player.ghost
        or other.ghost
    ):
        raise RefusedError(Reason.NOT_NEAR)
    if player in world.trades or other in world.trades:
        raise RefusedError(Reason.TRADING)
    if take_proposal(player, other, "trade"):
        world.trades[player] = world.trades[other] = trade = Trade(
            {player: Side(), other: Side()}, 0
        )
        _amend(world, trade)
    else:
        propose(player, other, "trade")
    return 0


@performs(SetOffer, timeless=True)
def set_offer(player: Player, command: SetOffer) -> float:
    trade = _trade_of(player)
    items = []
    for item_id, count in dict(command.items).items():
        item = carried(player, item_id)
        if item.worn:
            raise RefusedError(Reason.WORN)
        if not may_take(trade.partner_of(player), item.artifact):
            raise RefusedError(Reason.LEFT_TO_OTHERS)
        items.append(replace(item, count=how_many(item, count)))
    if not 0 <= command.gold <= player.gold:
        raise RefusedError(Reason.TOO_POOR)
    trade.sides[player] = Side(items, command.gold)
    _amend(world_of(player), trade)
    return 0


@performs(ConfirmTrade, timeless=True)
def confirm_trade(player: Player, command: ConfirmTrade) -> float:
    world, trade = world_of(player), _trade_of(player)
    if command.version != trade.version:
        raise RefusedError(Reason.OFFER_CHANGED)
    trade.sides[player].confirmed = True
    trade.partner_of(player).notify()
    if all(side.confirmed for side in trade.sides.values()):
        _close_the_deal(world, trade)
    return 0


def _close_the_deal(world: World, trade: Trade) -> None:
    lots = [
        custody.Lot(
            player, [(carried(player, item.id), item.count) for item in side.items], side.gold
        )
        for player, side in trade.sides.items()
    ]
    try:
        custody.exchange(*lots)
    except custody.CustodyError:
        _amend(world, trade)
        for player in trade.sides:
            player.tell(Fact.TRADE_NO_ROOM)
        return
    for player in trade.sides:
        world.note_milestone(player)
    _end(world, trade, Fact.TRADED)


@performs(CloseTrade, timeless=True)
def close_trade(player: Player, command: CloseTrade) -> float:
    _end(world_of(player), _trade_of(player), Fact.TRADE_OFF)
    return 0
