"""What things are worth, what shops ask and offer, and how their stock turns over."""

from dataclasses import replace

from barrowdeep.content.dice import percent, roll
from barrowdeep.content.items import ItemKind
from barrowdeep.rules.characters.tables import chr_price
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Stock
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player

_WARES_DEPTH = 7
_STAPLE_STACK = 20
_STAPLE_SINGLES = 3
_MOST_STACKS = 52


def value(item: Item, knows_kind: bool = True) -> int:
    """Of one, from only what is known of it."""
    kind, category = item.kind, item.category
    if not knows_kind:
        return category.unknown_cost
    if not item.identified:
        return 0 if kind.cursed else kind.cost
    if item.artifact:
        return item.artifact.cost
    if category.enchants:
        # Some kinds are born with a penalty, such as heavy armour's to hit; that is in their cost.
        pluses = [item.bonus.get(name, 0) - kind.powers.steady(name) for name in category.enchants]
    else:
        pluses = list(item.bonus.values()) if category.flavours else []
    if item.cursed or any(plus < 0 for plus in pluses):
        return 0
    worth = (
        kind.cost + sum(pluses) * (5 if category.stacks else 100) + item.charges * (kind.cost // 20)
    )
    if ego := item.ego:
        worth += ego.cost + sum(
            cost * item.bonus.get(name, 0) for name, cost in ego.cost_per.items()
        )
    return worth


def _percents(stock: Stock, customer: Player) -> tuple[int, int, int]:
    race = stock.floor.content.races[stock.owner.race].prices.get(customer.race.id, 100)
    return race, chr_price(customer.figures.stats["chr"]), stock.owner.markup


def asking_price(stock: Stock, customer: Player, item: Item) -> int:
    race, charisma, markup = _percents(stock, customer)
    return max(1, -(-value(item) * race * charisma * markup // 100**3))


def offer(stock: Stock, customer: Player, item: Item) -> int | None:
    """For one; None if the shop will not have it."""
    worth = value(item, customer.knowledge.knows_kind(item))
    if not worth or item.worn or item.category.id not in stock.shop.buys:
        return None
    race, charisma, markup = _percents(stock, customer)
    price = max(1, worth * (200 - race) * (200 - charisma) * (200 - markup) // 100**3)
    if item.paid is not None and not item.category.stacks:
        price = min(price, item.paid)
    return min(price, stock.owner.purse) or None


def tidy(stock: Stock) -> None:
    """Throws out what is worthless, and the oldest of what does not fit."""
    for item in stock.items:
        crowded = len(stock.items) > _MOST_STACKS and item.kind.id not in stock.shop.staples
        if crowded or not value(item):
            custody.destroy(item, stock)


def turn_over(stock: Stock) -> None:
    shop, floor = stock.shop, stock.floor
    kinds, rng = floor.content.items, floor.rng
    for item in stock.items:
        if item.kind.id not in shop.staples and percent(rng, shop.turnover):
            custody.destroy(item, stock)
    for kind in (kinds[staple] for staple in shop.staples):
        draft = replace(making.plain_item(floor.content, rng, kind), identified=True)
        held = sum(item.count for item in stock.items if item.kind is kind)
        if draft.category.stacks:
            wanted = min(draft.stack_limit, _STAPLE_STACK * kind.found.bounds()[1])
            if held < wanted:
                custody.create(replace(draft, count=wanted - held), stock)
        else:
            for _ in range(_STAPLE_SINGLES - held):
                custody.create(draft, stock)
    for _ in range(shop.shelves - len(stock.items) if shop.wares else 0):
        if ware := _ware(stock, kinds[rng.choice(shop.wares)]):
            custody.create(ware, stock)


def _ware(stock: Stock, kind: ItemKind) -> Item | None:
    rng = stock.floor.rng
    draft = replace(
        making.enchanted_item(stock.floor.content, rng, kind, _WARES_DEPTH), identified=True
    )
    count = min(draft.stack_limit, max(draft.count, roll(rng, 5)))
    return replace(draft, count=count) if value(draft) else None
