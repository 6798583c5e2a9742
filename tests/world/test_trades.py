"""Trade between players, lockers, and the economies that goods stay within."""

import pytest

from barrowdeep.rules.items import custody, shops
from barrowdeep_protocol.commands import Buy, Drop, Fetch, PickUp, Sell, Stash, Use, Walk
from barrowdeep_protocol.social import ConfirmTrade, Invite, OpenTrade, SetOffer
from tests.support.fighting import shape
from tests.support.props import artifact, count_of, in_town, strip, visit
from tests.support.scene import Scene

MIXED = {"2": "everlasting"}


@pytest.fixture
def scene():
    """The first has offered five of its arrows, and the second 30 gold."""
    scene = Scene("..12....")
    for player in scene.floor.players:
        strip(player)
        player.gold = 100
    scene.arrows = scene.give("arrow", 20)
    scene.do(OpenTrade(character="Hero2"))
    scene.do(OpenTrade(character="Hero1"), scene["2"])
    scene.do(SetOffer(items=[(scene.arrows.id, 5)]))
    scene.do(SetOffer(gold=30), scene["2"])
    return scene


def confirm(scene, who):
    return scene.do(ConfirmTrade(version=scene.latest("trade", scene[who]).version), scene[who])


def holdings(scene):
    return [(count_of(scene[who].pack, "arrow"), scene[who].gold) for who in "12"]


UNTRADED, TRADED = [(20, 100), (0, 100)], [(15, 130), (5, 70)]


def test_goods_move_once_both_confirm_and_that_is_a_milestone(scene):
    scene.world.journal.witnesses.clear()
    confirm(scene, "1")
    assert holdings(scene) == UNTRADED and scene.latest("trade", scene["2"]).theirs.confirmed
    assert "done" in confirm(scene, "2")
    assert holdings(scene) == TRADED and scene.world.journal.witnesses
    assert scene.latest("trade").partner is None


def test_a_changed_offer_withdraws_confirmations_and_refuses_late_ones(scene):
    seen = scene.latest("trade").version
    confirm(scene, "1")
    scene.do(SetOffer(gold=1), scene["2"])
    confirm(scene, "2")
    assert "has changed" in scene.do(ConfirmTrade(version=seen))
    assert holdings(scene) == UNTRADED


def test_what_is_dropped_leaves_the_offer(scene):
    confirm(scene, "2")
    scene.do(Drop(item=scene.arrows.id, count=18))
    view = scene.latest("trade", scene["2"])
    assert view.theirs.items == [] and not view.mine.confirmed


def test_a_full_pack_stops_all_of_it_unless_its_own_offer_makes_room(scene):
    while scene["2"].pack.free_slots():
        dagger = scene.give("dagger", to=scene["2"])
    confirm(scene, "1")
    assert "no room" in confirm(scene, "2") and holdings(scene) == UNTRADED
    scene.do(SetOffer(items=[(dagger.id, 1)], gold=30), scene["2"])
    confirm(scene, "1")
    confirm(scene, "2")
    assert holdings(scene) == TRADED and scene.hero.pack.find(dagger.id)


def test_the_registry_follows_a_traded_artifact(scene):
    scene.do(SetOffer(items=[(custody.create(artifact("orcrist"), scene.hero.pack).id, 1)]))
    confirm(scene, "1")
    confirm(scene, "2")
    assert scene.world.artifacts.records["orcrist"].holder == scene["2"].id


@pytest.mark.parametrize(
    "part",
    [
        lambda scene: [scene.do(Walk(direction="e"), scene["2"]) for _ in range(3)],
        lambda scene: scene.kill(scene["2"]),
        lambda scene: scene.world.withdraw(scene["2"]),
    ],
    ids=["walking off", "death", "logout"],
)
def test_parting_calls_it_off(scene, part):
    confirm(scene, "2")
    part(scene)
    assert "trade is off" in scene.told()
    assert not scene.world.trades and holdings(scene) == UNTRADED


def test_a_locker_takes_no_true_artifact_and_outlasts_a_death():
    scene = Scene("@=", terrain={"=": "lockers"})
    hero, arrows = shape(scene.hero, level=10), scene.give("arrow", 20)
    assert "not at the lockers" in scene.do(Stash(item=arrows.id))
    scene.do(Walk(direction="e"))
    prize = custody.create(artifact("orcrist"), hero.pack)
    assert "true artifact" in scene.do(Stash(item=prize.id))
    scene.do(Stash(item=arrows.id))
    scene.do(Fetch(item=arrows.id, count=5))
    scene.kill(hero)
    assert (count_of(hero.locker, "arrow"), hero.pack.items) == (15, ())


@pytest.mark.parametrize(
    ("mode", "lives", "ghost"),
    [("normal", 2, True), ("everlasting", 1, True), ("one_life", 0, False)],
)
def test_the_mode_decides_what_a_death_costs(mode, lives, ghost):
    scene = Scene("@", modes={"@": mode})
    scene.kill(scene.hero)
    assert (scene.hero.lives, scene.hero.ghost) == (lives, ghost)


def test_the_mortal_and_the_everlasting_share_nothing():
    scene = Scene("123", modes=MIXED | {"3": "one_life"})
    potion = scene.give("potion_of_cure_light_wounds")
    for command in (
        Invite(character="Hero2"),
        OpenTrade(character="Hero2"),
        Use(item=potion.id, ally="Hero2"),
    ):
        assert "share nothing" in scene.do(command)
    scene.do(Drop(item=potion.id))
    scene.do(Walk(direction="w"), scene["2"])
    assert "share nothing" in scene.do(PickUp(), scene["2"])
    scene.floor.move(scene["3"], scene.cell(0, 0))
    assert "You pick up" in scene.do(PickUp(), scene["3"])


@pytest.mark.parametrize(("kind", "count"), [("dagger", 1), ("arrow", 10)])
def test_a_shop_passes_nothing_fine_between_economies(kind, count):
    scene = in_town(modes=MIXED)
    seller, buyer = scene["1"], scene["2"]
    stock, item = visit(seller, "weaponsmith"), scene.give(kind, count, bonus={"to_dam": 19})
    scene.do(Sell(item=item.id, count=count, price=shops.offer(stock, seller, item)))
    visit(buyer, "weaponsmith")
    buyer.gold, ware = 10**6, stock.find(item.id)
    scene.do(Buy(item=ware.id, price=shops.asking_price(stock, buyer, ware)), buyer)
    assert buyer.gold == 10**6
    assert ware.id not in [shown.item.id for shown in scene.latest("shop", buyer).wares]


def test_selling_staples_cannot_empty_the_shelf_for_the_other_economy():
    scene = in_town(modes=MIXED)
    seller, stock = scene["2"], visit(scene["2"], "general_store")
    for ware in stock.items:
        custody.destroy(ware, stock)
    for _ in range(6):
        item = scene.give("brass_lantern", to=seller)
        scene.do(Sell(item=item.id, count=1, price=shops.offer(stock, seller, item)), seller)
    assert count_of(stock, "brass_lantern") == 6
    shops.turn_over(stock)
    assert any(it.kind is item.kind and shops.is_on_offer(it, scene.hero) for it in stock.items)
