"""What things are worth, what shops ask and offer, and how their stock turns over."""

from collections import Counter
from dataclasses import replace

from barrowdeep.content.dice import percent, roll
from barrowdeep.content.items import ItemKind
from barrowdeep.rules.characters.schooling import talent
from barrowdeep.rules.characters.tables import MAX_STAT, chr_price
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Stock
from barrowdeep.rules.items.item import MAX_STACK, Item
from barrowdeep.rules.player import Player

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
    pluses = _pluses(item)
    if item.cursed or any(plus < 0 for plus in pluses):
        return 0
    worth = kind.cost + sum(pluses) * (5 if category.stacks else 100)
    worth += item.charges * (kind.cost // 20)
    if category.flavours and (usual := sum(dice.mean() for dice in kind.powers.bonus.values())) > 0:
        # A ring's cost is that of an average one: its points differ too much to share one price.
        worth = max(0, int(worth * sum(item.bonus.values()) / usual))
    for ego in item.egos:
        worth += ego.cost + sum(
            cost * item.bonus.get(name, 0) for name, cost in ego.cost_per.items()
        )
    return worth


def _pluses(item: Item) -> list[int]:
    """What a kind is born with is already in its cost."""
    born = item.kind.powers
    return [item.bonus.get(name, 0) - born.steady(name) for name in item.category.enchants]


def _percents(stock: Stock, customer: Player) -> tuple[int, int, int]:
    race = stock.floor.content.races[stock.owner.race].prices.get(customer.race.id, 100)
    charisma = chr_price(customer.figures.stats["chr"])
    if customer.upbringing:
        # No better than the best charisma, which still cannot sell for more than it buys.
        charisma = max(chr_price(MAX_STAT), charisma - talent(customer, "trading") // 6)
    return race, charisma, stock.owner.markup


def asking_price(stock: Stock, customer: Player, item: Item) -> int:
    race, charisma, markup = _percents(stock, customer)
    return max(1, -(-value(item) * stock.shop.premium * race * charisma * markup // 100**3))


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


def _full_shelf(stock: Stock, kind: ItemKind) -> int:
    """How many of a staple a shop keeps."""
    if stock.floor.content.categories[kind.category].stacks:
        return min(MAX_STACK, _STAPLE_STACK * kind.found.bounds()[1])
    return _STAPLE_SINGLES


def _staples(stock: Stock) -> list[Item]:
    """The stacks that stay. Spent, enchanted and surplus ones come and go with the rest."""
    staples = []
    held: Counter[str] = Counter()
    for item in stock.items:
        kind = item.kind
        if is_common_stock(stock, item) and held[kind.id] < _full_shelf(stock, kind):
            held[kind.id] += item.count
            staples.append(item)
    return staples


def is_on_offer(item: Item, player: Player) -> bool:
    return item.economy in ("", player.mode.economy)


def is_common_stock(stock: Stock, item: Item) -> bool:
    """Whether the shop sells its like to everyone anyway, so that nothing crosses economies."""
    as_new = item.fuel == item.kind.fuel and not (item.ego or item.artifact or any(_pluses(item)))
    return as_new and item.kind.id in stock.shop.staples


def tidy(stock: Stock) -> None:
    """Throws out what is worthless, and the oldest of what does not fit."""
    staples = _staples(stock)
    for item in stock.items:
        if not value(item) or (len(stock.items) > _MOST_STACKS and item not in staples):
            custody.destroy(item, stock)


def turn_over(stock: Stock) -> None:
    shop, floor = stock.shop, stock.floor
    kinds, rng = floor.content.items, floor.rng
    staples = _staples(stock)
    for item in stock.items:
        if item not in staples and percent(rng, shop.turnover):
            custody.destroy(item, stock)
    for kind in (kinds[staple] for staple in shop.staples):
        lacking = _full_shelf(stock, kind) - sum(it.count for it in staples if it.kind is kind)
        while lacking > 0:
            draft = making.plain_item(floor.content, rng, kind)
            count = min(lacking, draft.stack_limit)
            custody.create(replace(draft, count=count, identified=True, runes=False), stock)
            lacking -= count
    others = sum(item.kind.id not in shop.staples for item in stock.items)
    for _ in range(shop.shelves - others if shop.wares else 0):
        if ware := _ware(stock, kinds[rng.choice(shop.wares)]):
            custody.create(ware, stock)


def _ware(stock: Stock, kind: ItemKind) -> Item | None:
    rng = stock.floor.rng
    draft = replace(
        making.enchanted_item(stock.floor.content, rng, kind, stock.shop.depth), identified=True
    )
    count = min(draft.stack_limit, max(draft.count, roll(rng, 5)))
    return replace(draft, count=count, runes=False) if value(draft) else None
