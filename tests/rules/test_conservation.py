"""Whatever players do, and whatever goes wrong, nothing is lost and nothing doubled."""

import gc
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barrowdeep.bench.player.invariants import custody_faults
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody, shops
from barrowdeep.rules.items.containers import Stock
from barrowdeep.world import artifacts as registry_module
from barrowdeep_protocol.codec import client_decoder, encode
from barrowdeep_protocol.commands import (
    Buy,
    Drop,
    Fetch,
    Fire,
    Inscribe,
    PickUp,
    Sell,
    Stash,
    TakeOff,
    Throw,
    Walk,
    Wear,
)
from barrowdeep_protocol.social import ConfirmTrade, OpenTrade, SetOffer
from tests.support.props import CONTENT, artifact, count_of, draft, litter, strip
from tests.support.scene import Scene

QUANTITIES = [None, 1, 1, 2, 5, 40, 98, 99, 100, 0, -1, 2**31, 2**63]
DEEDS = ["pick", "drop", "wear", "doff", "label", "buy", "sell", "throw", "fire", "walk"]
DEEDS += ["stash", "fetch", "swap", "die"]


def market(seed=1):
    """Two players with full packs, on a dungeon floor that has a shop, beside a heap."""
    scene = Scene("S1.\n2.=", terrain={"S": "weaponsmith_door", "=": "lockers"}, seed=seed)
    floor, shop = scene.floor, CONTENT.shops["weaponsmith"]
    shop = msgspec.structs.replace(shop, buys=tuple(CONTENT.categories))
    scene.stock = floor.shops[shop.id] = Stock(floor, shop, shop.owners[0])
    for ware in (draft("arrow", 99), draft("wand_of_light"), draft("ration_of_food", 7)):
        custody.create(replace(ware, identified=True), scene.stock)
    for item in (draft("gold", 77), draft("arrow", 60, identified=True), artifact("orcrist")):
        litter(scene, 1, 0, item)
    for player, prize in ((scene["1"], "glamdring"), (scene["2"], "stone_of_lore")):
        strip(player)
        player.gold = 900
        player.stats["str"] = 118
        # So that death drops the pack, and hands out no new kit.
        player.lives = 1
        custody.create(replace(artifact(prize), identified=True), player.pack)
        scene.give("short_bow", to=player, worn="bow")
        scene.give("arrow", 95, to=player)
        scene.give("arrow", 9, to=player, known=False, bonus={"to_hit": 1})
        scene.give("ration_of_food", 97, to=player)
        scene.give("staff_of_light", to=player)
        scene.give("ring_of_stealth", to=player, cursed=True, known=False)
        while player.pack.free_slots():
            scene.give("bodkin", to=player)
    scene.players = [scene["1"], scene["2"]]
    return scene


def containers(scene):
    return [
        *scene.floor.containers(),
        *(own for player in scene.players for own in (player.pack, player.locker)),
    ]


def audit(scene):
    """Checks what must always hold, and returns how much there is of everything."""
    assert list(custody_faults(scene.world, containers(scene), scene.players)) == []
    assert all(pile.items for pile in scene.floor.piles.values())
    totals = Counter(gold=sum(player.gold for player in scene.players))
    for container in containers(scene):
        for item in container.items:
            totals[item.kind.id] += item.count
            totals["charges"] += item.charges
    return totals


def command_for(scene, player, deed, pick, quantity):
    """The command, and the item it is about. Now and then that is one out of reach."""
    sources = {"pick": scene.floor.pile_at(player.cell), "buy": scene.stock, "fetch": player.locker}
    source = sources.get(deed, player.pack)
    items = source.items[:8] if pick < 9 else [it for c in containers(scene) for it in c.items]
    item = items[pick % len(items)] if items else draft("arrow")
    some = 1 if quantity is None else quantity
    aim = ("e", "w", "s", (2, 2), None)[pick % 5]
    return item, {
        "pick": PickUp(item=item.id if quantity else None),
        "drop": Drop(item=item.id, count=quantity),
        "wear": Wear(item=item.id),
        "doff": TakeOff(item=item.id),
        "label": Inscribe(item=item.id, text="a" * (some % 2)),
        "buy": Buy(item=item.id, count=some, price=shops.asking_price(scene.stock, player, item)),
        "sell": Sell(item=item.id, count=some, price=shops.offer(scene.stock, player, item) or 1),
        "throw": Throw(item=item.id, aim=aim),
        "fire": Fire(item=item.id if quantity else None, aim=aim),
        "stash": Stash(item=item.id, count=quantity),
        "fetch": Fetch(item=item.id, count=quantity),
        "swap": SetOffer(items=[(item.id, some)], gold=100 * pick),
        "walk": Walk(direction=("e", "w", "n", "s")[pick % 4]),
    }[deed]


def swap(scene, player, offer, pick):
    """For one of the other's things, if both are still there."""
    other = next(each for each in scene.players if each is not player)
    scene.send(OpenTrade(character=other.name), player)
    scene.send(OpenTrade(character=player.name), other)
    scene.send(offer, player)
    scene.send(SetOffer(items=[(item.id, 1) for item in other.pack.items[pick : pick + 1]]), other)
    for side in (player, other):
        scene.send(ConfirmTrade(version=scene.world.last_trade_version), side)


steps = st.tuples(
    st.integers(0, 1),
    st.sampled_from(DEEDS[:-1] * 4 + DEEDS[-1:]),
    st.integers(0, 11),
    st.sampled_from(QUANTITIES),
    st.booleans(),
)


@settings(max_examples=60)
@given(st.lists(steps, min_size=25, max_size=50))
def test_items_charges_and_gold_are_conserved(steps):
    scene = market()
    expected = audit(scene)
    for who, deed, pick, quantity, by_wire in steps:
        player = scene.players[who]
        if not player.present:
            continue
        if deed == "die":
            hurt(player, 10**6, None, None)
            scene.world.settle(scene.floor)
            assert player.pack.items == ()
        else:
            if deed in ("buy", "sell"):
                scene.floor.move(player, scene.cell(0, 0))
            if deed in ("stash", "fetch"):
                scene.floor.move(player, scene.cell(2, 1))
            item, command = command_for(scene, player, deed, pick, quantity)
            if by_wire:
                try:
                    command = client_decoder.decode(encode(command))
                except msgspec.ValidationError:
                    continue
            held = count_of(player.pack, item.kind.id)
            if deed == "swap":
                swap(scene, player, command, pick)
            else:
                scene.do(command, by=player)
            if deed in ("buy", "sell"):
                sold = held - count_of(player.pack, item.kind.id)
                expected["gold"] += sold * command.price
                # A shop throws out what turns out to be cursed.
                expected[item.kind.id] -= sold * item.cursed
        assert audit(scene) == expected


@pytest.mark.parametrize("quantity", [0, -1, 96, 2**63])
def test_an_impossible_quantity_moves_nothing(quantity):
    scene = market()
    hero = scene.hero
    scene.floor.move(hero, scene.cell(0, 0))
    arrows = next(item for item in hero.pack.items if item.count == 95)
    food = scene.stock.items[2]
    pack, gold = hero.pack.items, hero.gold
    for command in (
        Drop(item=arrows.id, count=quantity),
        Sell(item=arrows.id, count=quantity, price=shops.offer(scene.stock, hero, arrows)),
        Buy(item=food.id, count=quantity, price=shops.asking_price(scene.stock, hero, food)),
    ):
        assert scene.do(command) == "There are not that many."
        if quantity != 96:
            with pytest.raises(msgspec.ValidationError):
                client_decoder.decode(encode(command))
    assert (hero.pack.items, hero.gold) == (pack, gold)


def test_a_full_pack_takes_as_much_of_a_stack_as_fits():
    scene = market()

    told = scene.do(PickUp())

    assert "You pick up 4 Arrows" in told
    assert "no room" in told
    assert count_of(scene.floor.pile_at(scene.hero.cell), "arrow") == 56


class InjectedError(Exception):
    pass


def interrupted(action, call_number):
    """Runs the action with its nth Python call raising. Says whether it made that many."""
    calls = count(1)
    fired = []

    def trace(frame, event, argument):
        # The registry answers for its own insides. Generators may be in the midst of closing.
        callers = frame.f_back
        while callers:
            if callers.f_code.co_filename == registry_module.__file__:
                return
            callers = callers.f_back
        if frame.f_code.co_name != "<genexpr>" and next(calls) == call_number:
            fired.append(True)
            raise InjectedError

    tracer = sys.gettrace()
    # The collector's callbacks are calls too, and would swallow the error.
    gc.disable()
    with suppress(InjectedError):
        sys.settrace(trace)
        try:
            action()
        finally:
            sys.settrace(tracer)
            gc.enable()
    return bool(fired)


def small_market():
    scene = Scene("1.2")
    scene.players = [scene["1"], scene["2"]]
    for player in scene.players:
        strip(player)
    shop = CONTENT.shops["weaponsmith"]
    scene.stock = scene.floor.shops[shop.id] = Stock(scene.floor, shop, shop.owners[0])
    scene.prize = custody.create(artifact("glamdring"), scene.hero.pack)
    scene.arrows = scene.give("arrow", 30)
    scene.coins = litter(scene, 0, 0, draft("gold", 9))
    scene.lying = litter(scene, 2, 0, artifact("orcrist"))
    scene.pile = lambda x: scene.floor.pile_at(scene.cell(x, 0))
    return scene


MOVES = {
    "drop an artifact": lambda s: custody.move(s.prize, s.hero.pack, s.pile(1)),
    "take an artifact": lambda s: custody.move(s.lying, s.pile(2), s.hero.pack),
    "split a stack": lambda s: custody.move(s.arrows, s.hero.pack, s["2"].pack, 7),
    "take gold": lambda s: custody.bank(s.coins, s.pile(0), s.hero),
    "lose gold": lambda s: custody.unbank(draft("gold", 5), s.hero, s.pile(1)),
    "wear": lambda s: custody.wear(s.prize, s.hero.pack, "weapon"),
    "exchange": lambda s: custody.exchange(
        custody.Lot(s.hero, [(s.prize, 1), (s.arrows, 7)], 0), custody.Lot(s["2"], [], 20)
    ),
    "sell": lambda s: custody.trade(s.arrows, s.hero.pack, s.stock, 4, s.hero, 4),
}


@pytest.mark.parametrize("name", MOVES)
def test_an_exception_at_any_point_leaves_no_move_half_made(name):
    for call_number in count(1):
        scene = small_market()
        expected = audit(scene)

        fired = interrupted(lambda scene=scene: MOVES[name](scene), call_number)

        expected["gold"] += count_of(scene.stock, "arrow")
        assert audit(scene) == expected, f"at call {call_number}"
        if not fired:
            break
    assert call_number > 10


def test_a_second_copy_of_an_artifact_cannot_be_made():
    scene = small_market()
    expected = audit(scene)

    with pytest.raises(ValueError, match="second"):
        custody.create(artifact("glamdring"), scene.pile(1))

    assert audit(scene) == expected
