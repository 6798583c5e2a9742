"""Effects that improve, explain or make a player's items."""

from collections.abc import Callable

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import one_in, roll
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.items import custody, identifying, making
from barrowdeep.rules.items.gear import worn_armour
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.randarts import randomised
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import pile_near

_SURE_TO_FAIL_AT = 10


def _chosen(use: Invocation, player: Player, suits: Callable[[Item], object]) -> Item | None:
    """The item the player named, if it suits; or, if they named none, any that does."""
    items = [item for item in player.pack.items if suits(item) and use.on_item in (None, item.id)]
    # An unknown scroll of identify is about to be known anyway: it should not spend itself on that.
    items = [item for item in items if item.kind is not use.cause] or items
    return use.floor.rng.choice(items) if items else None


def _needs(
    suits_of: Callable[[fx.Effect, Player], Callable[[Item], object]], reason: Reason
) -> Callable[[fx.Effect, Invocation, Player], None]:
    def check(effect: fx.Effect, use: Invocation, player: Player) -> None:
        if not _chosen(use, player, suits_of(effect, player)):
            raise RefusedError(reason)

    return check


def _unknown(effect: fx.Effect, player: Player) -> Callable[[Item], object]:
    return identifying.unknown_items(player).__contains__


def _chargeable(effect: fx.Effect, player: Player) -> Callable[[Item], object]:
    return lambda item: item.kind.charges


def _enchantable(effect: fx.Effect, player: Player) -> Callable[[Item], object]:
    bonus = effect.bonus if isinstance(effect, fx.Enchant) else None
    return lambda item: item.worn and not item.is_artifact and bonus in item.category.enchants


def _refillable(effect: fx.Effect, player: Player) -> Callable[[Item], object]:
    return lambda item: item.worn and item.kind.refillable


@handles(fx.Identify, Player, _needs(_unknown, Reason.NOTHING_TO_IDENTIFY))
def identify(effect: fx.Identify, use: Invocation, player: Player) -> bool:
    if item := _chosen(use, player, _unknown(effect, player)):
        player.tell(Fact.IDENTIFIED, item=identifying.identify(player, item, player.pack))
    return item is not None


@handles(fx.Enchant, Player, _needs(_enchantable, Reason.NOTHING_TO_ENCHANT))
def enchant(effect: fx.Enchant, use: Invocation, player: Player) -> bool:
    if not (item := _chosen(use, player, _enchantable(effect, player))):
        return False
    start = bonus = item.bonus.get(effect.bonus, 0)
    for _ in range(use.roll(effect.times)):
        bonus += roll(use.floor.rng, _SURE_TO_FAIL_AT) > bonus
    if bonus > start:
        item = custody.alter(
            item, player.pack, bonus=item.bonus | {effect.bonus: bonus}, cursed=False
        )
    player.tell(Fact.ENCHANTED if bonus > start else Fact.ENCHANTMENT_FAILED, item=item)
    return True


@handles(fx.MendArmour, Player)
def mend_armour(effect: fx.MendArmour, use: Invocation, player: Player) -> bool:
    eaten = [it for it in worn_armour(player) if it.bonus.get("ac", 0) < 0 and not it.cursed]
    for item in eaten:
        whole = custody.alter(item, player.pack, bonus=item.bonus | {"ac": 0})
        player.tell(Fact.ARMOUR_MENDED, item=whole)
    return bool(eaten)


@handles(fx.Recharge, Player, _needs(_chargeable, Reason.NOTHING_TO_RECHARGE))
def recharge(effect: fx.Recharge, use: Invocation, player: Player) -> bool:
    if not (item := _chosen(use, player, _chargeable(effect, player))):
        return False
    rng, depth = use.floor.rng, item.kind.depth or 0
    margin = effect.power + 50 - depth - item.charges
    if margin < 20 or one_in(rng, margin // 10):
        player.tell(Fact.EXPLODED, item=item)
        custody.destroy(item, player.pack)
    else:
        charges = item.charges + 2 + roll(rng, effect.power // (depth + 2) + 1)
        player.tell(Fact.RECHARGED, item=custody.alter(item, player.pack, charges=charges))
    return True


@handles(fx.Charge, Player)
def charge(effect: fx.Charge, use: Invocation, player: Player) -> bool:
    pack = player.pack
    charged = [
        custody.alter(item, pack, cooldown=0)
        for item in pack.items
        if item.cooldown and item.category.id == effect.category
    ]
    devices = [item for item in pack.items if item.kind.charges]
    emptiest = min(devices, key=lambda item: item.charges, default=None)
    if (
        emptiest
        and emptiest.kind.charges
        and (full := use.roll(emptiest.kind.charges)) > emptiest.charges
    ):
        charged.append(custody.alter(emptiest, pack, charges=full))
    for item in charged:
        player.tell(Fact.RECHARGED, item=item)
    return bool(charged)


@handles(fx.Refuel, Player, _needs(_refillable, Reason.NOTHING_TO_REFUEL))
def refuel(effect: fx.Refuel, use: Invocation, player: Player) -> bool:
    if light := _chosen(use, player, _refillable(effect, player)):
        fuel = min(light.kind.fuel, light.fuel + effect.amount)
        player.tell(Fact.REFUELLED, item=custody.alter(light, player.pack, fuel=fuel))
    return light is not None


@handles(fx.RemoveCurse, Player)
def remove_curse(effect: fx.RemoveCurse, use: Invocation, player: Player) -> bool:
    cursed = [
        item
        for item in player.pack.items
        if item.cursed
        and "binding_curse" not in item.traits
        and (item.worn or (effect.pack_too and item.category.slot))
    ]
    for item in cursed:
        custody.alter(item, player.pack, cursed=False)
    if cursed:
        player.tell(Fact.UNCURSED)
    return bool(cursed)


def _exaltable(effect: fx.Effect, player: Player) -> Callable[[Item], object]:
    return lambda item: (
        item.category.enchants
        and item.category.slot
        and item.identified
        and not (item.ego or item.is_artifact)
    )


@handles(fx.MakeArtifact, Player, _needs(_exaltable, Reason.NOTHING_TO_EXALT))
def make_artifact(effect: fx.MakeArtifact, use: Invocation, player: Player) -> bool:
    if item := _chosen(use, player, _exaltable(effect, player)):
        made = randomised(use.floor.content, use.floor.rng, item)
        item = custody.alter(
            item, player.pack, randart=made.randart, bonus=made.bonus, cursed=False
        )
        player.tell(Fact.MADE_ARTIFACT, item=item)
    return item is not None


@handles(fx.CreateItem, Player)
def create_item(effect: fx.CreateItem, use: Invocation, player: Player) -> bool:
    floor = use.floor
    draft = making.plain_item(floor.content, floor.rng, floor.content.items[effect.item])
    custody.create(
        draft, player.pack if player.pack.room_for(draft) else pile_near(floor, player.cell)
    )
    player.tell(Fact.CREATED, item=draft)
    return True
