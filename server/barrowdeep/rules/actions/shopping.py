"""Buying and selling, at the price shown or not at all."""

from barrowdeep.rules.commands import carried, how_many, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items import custody, shops
from barrowdeep.rules.items.containers import Stock
from barrowdeep.rules.items.identifying import learn_kind
from barrowdeep.rules.items.relics import may_take
from barrowdeep.rules.player import Player
from barrowdeep_protocol.commands import Buy, Sell

_DEAL_TURNS = 0.2


def _stock(player: Player) -> Stock:
    if not (stock := player.floor.shop_at(player.cell)):
        raise RefusedError(Reason.NO_SHOP)
    return stock


@performs(Buy)
def buy(player: Player, command: Buy) -> float:
    stock = _stock(player)
    if not (item := stock.find(command.item)) or not shops.is_on_offer(item, player):
        raise RefusedError(Reason.SOLD_OUT)
    count, price = how_many(item, command.count), shops.asking_price(stock, player, item)
    if price != command.price:
        raise RefusedError(Reason.PRICE_CHANGED)
    if not may_take(player, item.artifact):
        raise RefusedError(Reason.LEFT_TO_OTHERS)
    if price * count > player.gold:
        raise RefusedError(Reason.TOO_POOR)
    if player.pack.room_for(item) < count:
        raise RefusedError(Reason.PACK_FULL)
    custody.trade(item, stock, player.pack, count, player, -price * count, paid=price)
    learn_kind(player, item)
    player.tell(Fact.BOUGHT, item=item, amount=count, text=str(price * count))
    return _DEAL_TURNS


@performs(Sell)
def sell(player: Player, command: Sell) -> float:
    stock, item = _stock(player), carried(player, command.item)
    count, price = how_many(item, command.count), shops.offer(stock, player, item)
    if price is None:
        raise RefusedError(Reason.NOT_BOUGHT)
    if price != command.price:
        raise RefusedError(Reason.PRICE_CHANGED)
    if not player.knowledge.knows_kind(item):
        # The first sale tells both sides what the rest are worth.
        count = 1
    sold = custody.trade(
        item,
        player.pack,
        stock,
        count,
        player,
        price * count,
        identified=True,
        inscription="",
        runes=False,
        economy="" if shops.is_common_stock(stock, item) else item.economy,
    )
    learn_kind(player, item)
    player.tell(Fact.SOLD, item=sold, amount=count, text=str(price * count))
    shops.tidy(stock)
    return _DEAL_TURNS
