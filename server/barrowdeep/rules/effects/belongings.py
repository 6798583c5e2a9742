"""Effects that steal or spoil what a player carries."""

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import percent, roll
from barrowdeep.content.vocabulary import Bonus
from barrowdeep.rules.characters.tables import dex_ac
from barrowdeep.rules.characters.upkeep import burn
from barrowdeep.rules.effects.body import feed
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.gear import worn_armour
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player

ENCHANTMENTS: tuple[Bonus, ...] = ("to_hit", "to_dam", "ac")


def _packed(player: Player) -> list[Item]:
    return [item for item in player.pack.items if not (item.worn or item.category.roomless)]


@handles(fx.DrainCharges, Player)
def drain_charges(effect: fx.DrainCharges, use: Invocation, player: Player) -> bool:
    packed = _packed(player)
    if not packed or not (item := use.floor.rng.choice(packed)).charges:
        return False
    custody.alter(item, player.pack, charges=0)
    player.tell(Fact.CHARGES_DRAINED, item=item)
    feed(use, item.charges * use.level)
    return True


def _foils_theft(player: Player) -> bool:
    chance = 25 + 10 * dex_ac(player.figures.stats["dex"])
    foiled = "paralysed" not in player.traits and percent(player.floor.rng, chance)
    if foiled:
        player.tell(Fact.THEFT_FOILED)
    return foiled


@handles(fx.StealGold, Player)
def steal_gold(effect: fx.StealGold, use: Invocation, player: Player) -> bool:
    if not isinstance(use.user, Monster) or not player.gold or _foils_theft(player):
        return False
    content, rng = use.floor.content, use.floor.rng
    amount = min(player.gold, player.gold // 10 + roll(rng, 25))
    coins = making.plain_item(content, rng, content.items[content.tuning.roles.gold], amount)
    custody.unbank(coins, player, use.user.pack)
    player.tell(Fact.GOLD_STOLEN, amount=amount)
    return True


@handles(fx.StealItem, Player)
def steal_item(effect: fx.StealItem, use: Invocation, player: Player) -> bool:
    packed = _packed(player)
    if not isinstance(use.user, Monster) or not packed or _foils_theft(player):
        return False
    item = use.floor.rng.choice(packed)
    custody.move(item, player.pack, use.user.pack, 1)
    player.tell(Fact.ITEM_STOLEN, item=item, amount=1)
    return True


@handles(fx.Devour, Player)
def devour(effect: fx.Devour, use: Invocation, player: Player) -> bool:
    prey = [
        item
        for item in _packed(player)
        if item.category.id == effect.category and not item.is_artifact
    ]
    if prey:
        item = use.floor.rng.choice(prey)
        custody.destroy(item, player.pack, 1)
        player.tell(Fact.ITEM_DESTROYED, item=item, amount=1)
    return bool(prey)


@handles(fx.DrainFuel, Player)
def drain_fuel(effect: fx.DrainFuel, use: Invocation, player: Player) -> bool:
    light = player.pack.worn_in("light")
    if not light or not light.fuel:
        return False
    player.tell(Fact.LIGHT_DIMS)
    burn(player, light, min(light.fuel - 1, use.roll(effect.amount)))
    return True


@handles(fx.Disenchant, Player)
def disenchant(effect: fx.Disenchant, use: Invocation, player: Player) -> bool:
    if player.figures.withstands("disenchantment"):
        player.tell(Fact.SAVED)
        return False
    magical = [
        (item, name)
        for item in player.pack.items
        for name in ENCHANTMENTS
        if item.worn and not item.is_artifact and item.bonus.get(name, 0) > 0
    ]
    if magical:
        item, name = use.floor.rng.choice(magical)
        custody.alter(item, player.pack, bonus=item.with_bonus(name, -1))
        player.tell(Fact.DISENCHANTED, item=item)
    return bool(magical)


@handles(fx.Curse, Player)
def curse(effect: fx.Curse, use: Invocation, player: Player) -> bool:
    if effect.gear == "itself":
        if (source := player.pack.find(use.source)) and not source.cursed:
            player.tell(Fact.CURSED, item=custody.alter(source, player.pack, cursed=True))
        return source is not None
    rng = use.floor.rng
    gear = worn_armour(player) if effect.gear == "armour" else [player.figures.weapon]
    if not (victims := [item for item in gear if item and not item.is_artifact]):
        return False
    item = rng.choice(victims)
    spoilt: dict[Bonus, int] = {name: -roll(rng, 5) for name in item.category.enchants}
    player.tell(Fact.CURSED, item=item)
    custody.alter(item, player.pack, bonus=item.bonus | spoilt, cursed=True)
    return True
