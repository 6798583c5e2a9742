from dataclasses import replace
from itertools import product

import pytest
from msgspec import structs

from barrowdeep.rules.items import custody, shops
from barrowdeep.rules.items.containers import Stock
from barrowdeep_protocol.commands import Buy, Sell
from tests.support.props import CONTENT, artifact, count_of, draft, in_town, visit


def known(kind_id, **fields):
    return draft(kind_id, identified=True, **fields)


def shopping(shop_id, **options):
    scene = in_town(**options)
    scene["1"].gold = scene["2"].gold = 100_000
    return scene, visit(scene.hero, shop_id)


def buy(scene, stock, item, count=1, by=None):
    by = by or scene.hero
    return scene.do(Buy(item=item.id, count=count, price=shops.asking_price(stock, by, item)), by)


def sell(scene, stock, item, count=1):
    price = shops.offer(stock, scene.hero, item) or 1
    return scene.do(Sell(item=item.id, count=count, price=price))


@pytest.mark.parametrize(
    ("item", "knows_kind", "worth"),
    [
        (known("dagger", bonus={"to_hit": 2, "to_dam": 1}), True, 310),
        (known("dagger", bonus={"to_hit": 5, "to_dam": -1}), True, 0),
        (known("dagger", bonus={"to_hit": 5}, cursed=True), True, 0),
        (draft("dagger", bonus={"to_hit": -5}, cursed=True), True, 10),
        (known("arrow", bonus={"to_hit": 2, "to_dam": 1}), True, 16),
        (known("chain_mail"), True, 600),
        (known("wand_of_magic_missile", charges=7), True, 270),
        (known("ring_of_strength", bonus={"str": 3}), True, 1200),
        (known("ring_of_searching", bonus={"search": 20, "perception": 4}), True, 387),
        (known("ring_of_speed"), True, 12000),
        (known("dagger", ego=CONTENT.egos["holy_avenger"], bonus={"str": 2}), True, 11010),
        (draft("potion_of_life"), False, 20),
        (draft("scroll_of_genocide"), False, 20),
        (draft("ring_of_woe"), False, 45),
        (draft("amulet_of_the_magi"), False, 45),
        (draft("wand_of_light"), False, 50),
        (draft("staff_of_speed"), False, 70),
        (draft("mushroom_of_restoring"), False, 1),
    ],
)
def test_value(item, knows_kind, worth):
    assert shops.value(item, knows_kind) == worth


def test_prices_follow_race_charisma_and_markup():
    scene, stock = shopping("armoury", race="half_troll")
    stock.owner = structs.replace(stock.owner, race="dwarf", markup=150, purse=1000)
    scene.hero.stats["chr"] = 7
    scene.hero.refresh()
    mail = known("chain_mail")

    assert shops.asking_price(stock, scene.hero, mail) == 1434  # 600 x 1.35 x 1.18 x 1.5
    assert shops.offer(stock, scene.hero, mail) == 159  # 600 x 0.65 x 0.82 x 0.5
    assert shops.offer(stock, scene.hero, known("mithril_chain_mail")) == 1000
    assert shops.offer(stock, scene.hero, known("dagger")) is None


def test_the_price_shown_is_the_price_paid():
    scene, _ = shopping("general_store")
    hero = scene.hero
    scene.told()
    ware = next(it for it in scene.frames[hero][-1].shop.wares if it.item.kind == "flask_of_oil")

    assert scene.do(Buy(item=ware.item.id, price=ware.price - 1)) == "The price has changed."
    scene.do(Buy(item=ware.item.id, price=ware.price, count=3))
    assert (hero.gold, count_of(hero.pack, "flask_of_oil")) == (100_000 - 3 * ware.price, 3)

    flasks = hero.pack.items[-1]
    offered = dict(scene.frames[hero][-1].shop.offers)[flasks.id]
    assert scene.do(Sell(item=flasks.id, price=offered + 1)) == "The price has changed."
    scene.do(Sell(item=flasks.id, price=offered, count=2))
    assert hero.gold == 100_000 - 3 * ware.price + 2 * offered


def test_two_buyers_racing_for_the_last_item_get_one_sale():
    scene, stock = shopping("weaponsmith")
    last = custody.create(known("flamberge"), stock)

    assert "You buy" in buy(scene, stock, last)
    visit(scene["2"], "weaponsmith")
    assert buy(scene, stock, last, by=scene["2"]) == "That has just been sold."

    assert [count_of(scene[who].pack, "flamberge") for who in "12"] == [1, 0]
    assert scene["2"].gold == 100_000


def test_a_sale_needs_gold_room_and_a_shop():
    scene, stock = shopping("weaponsmith")
    hero, ware = scene.hero, custody.create(known("flamberge"), stock)

    hero.gold = shops.asking_price(stock, hero, ware) - 1
    assert buy(scene, stock, ware) == "You cannot afford it."
    hero.gold += 1
    while hero.pack.free_slots():
        scene.give("bodkin")
    assert buy(scene, stock, ware) == "Your pack has no room."
    scene.floor.move(hero, hero.cell + scene.floor.grid.width)
    assert buy(scene, stock, ware) == "You are not in a shop."
    assert ware in stock.items


def test_selling_an_unknown_stack_sells_one_and_teaches_the_kind():
    scene, stock = shopping("alchemist")
    potions = scene.give("potion_of_life", 5, known=False)

    assert "Potion of Life" in sell(scene, stock, potions, 5)

    assert count_of(scene.hero.pack, "potion_of_life") == 4
    assert scene.hero.gold - 100_000 < 20


def test_nothing_sells_for_more_than_anyone_could_buy_it():
    """The best offer anywhere, even to one who cannot tell the kind, against the lowest price."""
    scene = in_town()
    hero = scene.hero
    hero.stats["chr"] = 118
    hero.refresh()
    counters = [
        Stock(scene.floor, shop, owner) for shop in CONTENT.shops.values() for owner in shop.owners
    ]
    for kind in CONTENT.items.values():
        lowest = {name: dice.bounds()[0] for name, dice in kind.powers.bonus.items()}
        item = known(kind.id, bonus=lowest, charges=0)
        dealers = [stock for stock in counters if kind.category in stock.shop.buys]
        if not (dealers and shops.value(item)):
            continue
        sellers = [it for it in counters if kind.id in (*it.shop.staples, *it.shop.wares)]
        asked, offered = [], []
        for stock, race in product({*dealers, *sellers}, CONTENT.races.values()):
            hero.race = race
            asked.append(shops.asking_price(stock, hero, item))
            for kinds in ({kind.id}, set()):
                hero.knowledge.kinds = kinds
                offered.append(shops.offer(stock, hero, item) or 0)
        assert max(offered) <= min(asked), kind.id


def test_some_shop_buys_every_sort_of_thing_but_money_and_chests():
    bought = {category for shop in CONTENT.shops.values() for category in shop.buys}
    found = {kind.category for kind in CONTENT.findable_items["main"]}
    assert found - bought == {"chest"}


def test_poorer_charisma_never_gets_a_better_deal():
    scene, stock = shopping("armoury")
    hero, mail = scene.hero, known("chain_mail")
    asked, offered = [], []
    for charisma in range(3, 119):
        hero.stats["chr"] = charisma
        hero.refresh()
        asked.append(shops.asking_price(stock, hero, mail))
        offered.append(shops.offer(stock, hero, mail))

    assert asked == sorted(asked, reverse=True)
    assert offered == sorted(offered)


def test_every_ware_is_of_a_sort_its_shop_deals_in_unless_it_buys_nothing():
    for shop in (shop for shop in CONTENT.shops.values() if shop.buys):
        assert {CONTENT.items[it].category for it in shop.staples + shop.wares} <= set(shop.buys)


@pytest.mark.parametrize(
    ("shop_id", "kind_id", "improvement"),
    [
        ("weaponsmith", "dagger", {"bonus": {"to_hit": 9, "to_dam": 9}}),
        ("armoury", "robe", {"bonus": {"ac": 9}}),
        ("magic_shop", "wand_of_light", {"charges": 200}),
    ],
)
def test_an_improved_ware_fetches_no_more_than_it_cost_whoever_sells_it(
    shop_id, kind_id, improvement
):
    scene, stock = shopping(shop_id)
    buyer, friend = scene["1"], scene["2"]
    buy(scene, stock, custody.create(known(kind_id, charges=0), stock))
    cost = 100_000 - buyer.gold
    improved = custody.alter(buyer.pack.items[-1], buyer.pack, **improvement)
    passed = custody.move(improved, buyer.pack, friend.pack)
    friend.knowledge.kinds.add(kind_id)

    assert shops.offer(stock, friend, passed) == cost
    assert shops.offer(stock, friend, replace(passed, paid=None)) > cost


def test_stock_turns_over_and_staples_come_back():
    scene, stock = shopping("temple")
    first = {item.id for item in stock.items if item.kind.id in stock.shop.wares}
    potions = next(it for it in stock.items if it.kind.id == "potion_of_cure_light_wounds")
    buy(scene, stock, potions, potions.count)
    assert count_of(stock, potions.kind.id) == 0
    for player in (scene["1"], scene["2"]):
        scene.world.withdraw(player)

    scene.wait(CONTENT.tuning.shop_turnover_seconds)
    assert count_of(stock, potions.kind.id) == potions.count
    scene.wait(40 * CONTENT.tuning.shop_turnover_seconds)
    assert first.isdisjoint(item.id for item in stock.items)
    assert len(stock.items) > len(stock.shop.staples) + 5


def test_burnt_out_torches_do_not_stand_in_for_new_ones():
    _, stock = shopping("general_store")
    for torch in stock.items:
        if torch.kind.id == "wooden_torch":
            custody.alter(torch, stock, fuel=0)

    shops.turn_over(stock)

    assert sum(item.kind.id == "wooden_torch" and item.fuel > 0 for item in stock.items) == 3


def test_a_flood_of_one_staple_cannot_swell_a_shop_without_end():
    scene, stock = shopping("weaponsmith")

    for _ in range(70):
        sell(scene, stock, scene.give("dagger"))

    assert len(stock.items) == 52
    assert count_of(stock, "short_bow") >= 3


def test_a_sold_artifact_returns_to_the_pool_when_it_leaves_the_shelf():
    scene, stock = shopping("weaponsmith")
    registry = scene.world.artifacts
    sell(scene, stock, custody.create(artifact("orcrist"), scene.hero.pack))
    assert registry.records["orcrist"].state == "floor"

    for _ in range(60):
        shops.turn_over(stock)

    assert registry.records["orcrist"].state == "pool"
