"""A prepared character: what a careful player has at a level, made without the hours of play."""

from dataclasses import replace
from random import Random

import numpy as np

from barrowdeep.bench.player.adventurer.belongings import best_slot
from barrowdeep.bench.player.adventurer.gear import gear_of
from barrowdeep.bench.player.adventurer.physique import Physique, lives_by_magic
from barrowdeep.bench.player.adventurer.uses import purpose_of
from barrowdeep.content.catalogue import Content
from barrowdeep.content.items import ItemKind, Shop
from barrowdeep.content.monsters import Quality
from barrowdeep.content.places import Dungeon
from barrowdeep.content.vocabulary import Stat
from barrowdeep.rules.characters import spellbook, stats
from barrowdeep.rules.characters.experience import exp_to_advance, set_exp
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.gear import SLOTS
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.view.items import item_view

# By level, following what the bot has on its journeys.
_LEVELS = (1, 20, 25, 30, 35, 38, 40)
_FINDS = (10, 250, 450, 700, 1200, 1800, 3000)
_STAT_POTIONS = (0, 0, 1, 5, 14, 20, 26)
"""For each of strength, dexterity, constitution and the stat it casts by."""
_SUPPLIES = {
    "food": (4, 8, 8, 10, 15, 20, 30),
    "heal": (3, 8, 8, 8, 8, 8, 8),
    "blink": (3, 5, 5, 5, 5, 5, 5),
    "teleport": (0, 3, 4, 4, 4, 4, 4),
    "full_cure": (0, 2, 4, 7, 10, 15, 40),
    "restore:str": (0, 0, 2, 2, 2, 2, 2),
    "haste": (0, 2, 3, 3, 4, 6, 12),
}
_CASTERS_SUPPLIES = {"mana": (0, 1, 2, 3, 4, 6, 12)}
_GOOD_ONE_IN = 25
"""Of finds: what uniques and vaults add."""
_QUIVER = 40
_WELL_OFF = 26
"""The level from which it can afford the black market."""


def main_dungeons(content: Content) -> list[Dungeon]:
    """Those that a lone character goes down: not a solo mode's, nor another continent's."""
    return [it for it in content.world_dungeons if it.land not in content.continents]


def outfit(player: Player, rng: Random, level: int, dungeon: Dungeon, depth: int) -> None:
    """Replaces its kit with the best of the shops' wares and of the loot down to `depth`."""
    content = player.realm.content
    set_exp(player, exp_to_advance(player.race, player.class_, level - 1) or 0 if level > 1 else 0)
    casting = player.class_.casting
    prized: list[Stat] = ["str", "dex", "con", *([casting.stat] if casting else [])]
    for stat in prized * _at(level, _STAT_POTIONS):
        player.stats[stat] = player.peak_stats[stat] = stats.gained(rng, player.stats[stat])
    for item in player.pack.items:
        custody.destroy(item, player.pack)
    player.knowledge.kinds.update(content.items)
    finds = _finds(player, rng, level, dungeon, depth)
    _dress(player, [item for item in finds if item.category.slot])
    devices = [item for item in finds if item.kind.charges or item.kind.recharge]
    devices.sort(key=lambda item: purpose_of(content, item.effects, level).damage)
    for device in [it for it in devices if not purpose_of(content, it.effects, level).only][-2:]:
        custody.create(device, player.pack)
    _provision(player, rng, level)
    while spells := spellbook.learnable(player):
        if len(player.knowledge.spells) >= player.figures.spells_allowed:
            break
        useful = max(spells, key=lambda it: bool(purpose_of(content, it.effects, level).roles))
        player.knowledge.learn_spell(useful.id)
    if "winners_only" in dungeon.laws:
        player.standing = "winner"
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana
    player.inbox.clear()


def _at(level: int, figures: tuple[int, ...]) -> int:
    return int(np.interp(level, _LEVELS, figures))


def _shops(content: Content) -> list[Shop]:
    town = content.towns[content.tuning.roles.start_town]
    shops = (content.shops.get(content.terrain[it].shop or "") for it in town.legend.values())
    return [shop for shop in shops if shop]


def _staples(player: Player) -> list[ItemKind]:
    content = player.realm.content
    return [content.items[kind] for shop in _shops(content) for kind in shop.staples]


def _finds(player: Player, rng: Random, level: int, dungeon: Dungeon, depth: int) -> list[Item]:
    content, ledger = player.realm.content, player.realm.artifacts
    finds = [making.plain_item(content, rng, kind) for kind in _staples(player)]
    for shop in _shops(content):
        if shop.premium == 1 or level >= _WELL_OFF:
            wares = (content.items[ware] for ware in shop.wares)
            finds += [making.enchanted_item(content, rng, it, shop.depth) for it in wares]
    for number in range(_at(level, _FINDS)):
        found_at = rng.randint((depth + 1) // 2, depth)
        quality: Quality = "plain" if number % _GOOD_ONE_IN else "good"
        finds.append(making.random_item(content, rng, found_at, quality, ledger, dungeon.land))
    return [replace(it, identified=True) for it in finds if not it.cursed]


def _dress(player: Player, finds: list[Item]) -> None:
    content = player.realm.content
    shown = {str(stat): value for stat, value in player.stats.items()}
    me = Physique(player.race, player.class_, player.level, shown, {})
    chosen: dict[str, Item] = {}
    for item in finds:
        taken = item.artifact and any(item.artifact is it.artifact for it in chosen.values())
        if not taken and (gear := gear_of(content, item_view(player, item))):
            gain, slot = best_slot(me, gear, item.category.slot or "", SLOTS)
            burden = sum(it.weight for its, it in me.worn.items() if its != slot) + gear.weight
            if gain > 0 and burden < 0.65 * me.load_limit:
                me, chosen[slot] = me.wearing(slot, gear), item
    for slot, item in chosen.items():
        custody.create(replace(item, worn=slot), player.pack)


def _provision(player: Player, rng: Random, level: int) -> None:
    content = player.realm.content
    staples = [(kind, purpose_of(content, kind.effects, level)) for kind in _staples(player)]
    supplies = _SUPPLIES | (_CASTERS_SUPPLIES if lives_by_magic(player.class_) else {})
    bundles = [
        (max(fitting, key=lambda it: it[1].heals)[0], _at(level, counts))
        for role, counts in supplies.items()
        if (fitting := [it for it in staples if role in it[1].roles])
    ]
    books = (it.book for it in content.spells.values() if player.class_.id in it.classes)
    sold = {kind for shop in content.shops.values() if shop.premium == 1 for kind in shop.staples}
    bundles += [(content.items[book], 1) for book in dict.fromkeys(books) if book in sold]
    if (bow := player.pack.worn_in("bow")) and (launcher := bow.kind.launcher):
        bundles += [(it, _QUIVER) for it, _ in staples if it.category == launcher.ammo][:1]
    for kind, count in bundles:
        if count:
            draft = making.plain_item(content, rng, kind, count)
            custody.create(replace(draft, identified=True), player.pack)
