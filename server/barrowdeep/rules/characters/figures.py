"""Everything that follows from a character's race, class, level, stats, gear and statuses."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from barrowdeep.content.characters import Plain
from barrowdeep.content.effects import Effects
from barrowdeep.content.vocabulary import Bonus, Element, Stat, Trait
from barrowdeep.rules.characters import tables
from barrowdeep.rules.characters.schooling import school_figures
from barrowdeep.rules.characters.stats import with_gear_points
from barrowdeep.rules.items.item import Item

if TYPE_CHECKING:
    from barrowdeep.rules.player import Player

Word = TypeVar("Word", bound=str)

_HELD = ("weapon", "bow")
_BARE_HANDS_TO_HIT = -3
_PLAIN_STRENGTH = 10
_MAX_LIGHT = 5
_GHOSTLY: set[Trait] = {"invulnerable", "levitation", "passes_walls", "see_invisible"}
_GHOST_LIGHT = 2
_MOST_ANTIMAGIC = 75
_ANTIMAGIC_PER_SQUARE = 9


@dataclass(slots=True, eq=False)
class Figures:
    stats: dict[Stat, int]
    traits: frozenset[Trait]
    resists: frozenset[Element]
    timed_resists: frozenset[Element]
    immune: frozenset[Element]
    senses: frozenset[str]
    on_hit: Effects
    when_struck: Effects
    luck: int
    antimagic: int
    magic_resistance: int
    spell_power: int
    max_hp: int
    max_mana: int
    spells_allowed: int
    ac: int
    speed: int
    to_hit: int
    """Without the weapon's or bow's own bonus, as is `to_dam`."""
    to_dam: int
    melee: int
    """Without growth, which an unseen target halves separately; as is `bows`."""
    bows: int
    weapon: Item | None
    weapon_to_hit: int
    blows: int
    save: int
    disarm: int
    device: int
    search: int
    search_interval: int
    stealth: int
    infravision: int
    light: int
    digging: int
    load: int
    load_limit: int

    @property
    def antimagic_radius(self) -> int:
        return self.antimagic // _ANTIMAGIC_PER_SQUARE

    def withstands(self, element: Element) -> bool:
        return element in self.resists or element in self.timed_resists or element in self.immune


@lru_cache(maxsize=1024)
def _shared(words: frozenset[Word]) -> frozenset[Word]:
    """One copy for all who have the same. Every move reads these, so it stays in the cache."""
    return words


def derive(player: Player, items: tuple[Item, ...]) -> Figures:
    """`items` is the pack as it is, or as it might be."""
    race, class_, level = player.race, player.class_, player.level
    bonus: defaultdict[Bonus, int] = defaultdict(int)
    traits: set[Trait] = set()
    resists: set[Element] = set(race.powers.resists)
    timed_resists: set[Element] = set()
    statuses = [player.realm.content.statuses[status].powers for status in player.statuses]
    sources = [race.powers, *([class_.plain.powers] if class_.plain else []), *statuses]
    for powers in sources:
        traits |= powers.traits
        for name in powers.bonus:
            bonus[name] += powers.steady(name)
    for powers in statuses:
        timed_resists |= powers.resists

    if player.ghost:
        traits |= _GHOSTLY
        bonus["light"] += _GHOST_LIGHT

    load = best_digger = 0
    for item in items:
        load += item.weight * item.count
        best_digger = max(best_digger, item.bonus.get("digging", 0))
        if not item.worn:
            continue
        traits |= item.traits
        for powers in item.powers:
            sources.append(powers)
            resists |= powers.resists
        bonus["ac"] += item.kind.ac
        for name, amount in item.bonus.items():
            its_own = name in ("to_hit", "to_dam") and item.worn in _HELD
            burnt_out = name == "light" and item.kind.fuel and not item.fuel
            if not (its_own or burnt_out or name == "digging"):
                bonus[name] += amount

    stats = {stat: with_gear_points(value, bonus[stat]) for stat, value in player.stats.items()}
    if plain := class_.plain:
        stats["str"] = player.stats["str"] + bonus["str"] + plain.str_per_level * (level - 1)
    strength, dexterity = max(tables.MIN_STAT, stats["str"]), stats["dex"]
    intellect = tables.mind_bonus(stats["int"])
    load_limit = min(3000, 130 * strength + race.body_weight)
    weapon = next((item for item in items if item.worn == "weapon"), None)
    weapon_to_hit, blows = _handling(weapon, strength, dexterity)
    max_mana, spells_allowed = _magic(player, stats)
    own, trained, growth = race.skills, class_.skills, class_.growth
    save = own.save + trained.save
    disarm = own.disarm + trained.disarm + 2 * tables.dex_disarm(dexterity) + intellect
    rolled_hp = sum(player.hp_rolls[:level]) + tables.con_hp(stats["con"]) * level
    figures = Figures(
        stats=stats,
        traits=_shared(frozenset(traits)),
        resists=frozenset(resists),
        timed_resists=frozenset(timed_resists),
        immune=frozenset(element for powers in sources for element in powers.immune),
        senses=_shared(frozenset(tag for powers in sources for tag in powers.senses)),
        on_hit=tuple(effect for powers in sources for effect in powers.on_hit),
        when_struck=tuple(effect for powers in sources for effect in powers.when_struck),
        luck=bonus["luck"],
        magic_resistance=bonus["magic_resistance"],
        spell_power=bonus["spell_power"],
        antimagic=min(_MOST_ANTIMAGIC, bonus["antimagic"]),
        max_hp=max(level + 1, rolled_hp) + bonus["max_hp"],
        max_mana=max_mana and max(1, max_mana + bonus["max_mana"]),
        spells_allowed=spells_allowed,
        ac=bonus["ac"] + tables.dex_ac(dexterity),
        speed=1 + bonus["speed"] - player.searching - load // (load_limit + 1),
        to_hit=bonus["to_hit"] + tables.str_to_hit(strength) + tables.dex_to_hit(dexterity),
        to_dam=bonus["to_dam"] + tables.str_to_dam(strength),
        melee=own.melee + trained.melee + bonus["skill"],
        bows=own.bows + trained.bows + bonus["skill"],
        weapon=weapon,
        weapon_to_hit=weapon_to_hit,
        blows=max(1, blows + bonus["blows"]),
        save=save + tables.mind_bonus(stats["wis"]) + growth.save * level // 3,
        disarm=disarm + growth.disarm * level // 3,
        device=save + intellect + growth.devices * level // 3,
        search=own.search + trained.search + bonus["search"],
        search_interval=max(1, own.search_interval + trained.search_interval - bonus["perception"]),
        stealth=own.stealth + trained.stealth + bonus["stealth"],
        infravision=bonus["infravision"],
        light=max(0, min(_MAX_LIGHT, bonus["light"])),
        # The best tool carried is used, so that nobody has to swap weapons to dig.
        digging=strength
        + 50 * (best_digger + bonus["digging"])
        + (weapon.weight // 10 if weapon else 0),
        load=load,
        load_limit=load_limit,
    )
    if "vigorous" in traits:
        figures.max_hp *= 2
    if player.upbringing:
        school_figures(player, figures, bonus["max_mana"])
    if plain:
        _simplify(figures, plain, level, bonus)
    return figures


def _simplify(figures: Figures, plain: Plain, level: int, bonus: dict[Bonus, int]) -> None:
    might, weapon = figures.stats["str"] - _PLAIN_STRENGTH, figures.weapon
    figures.max_hp = plain.hp + plain.hp_per_level * (level - 1) + bonus["max_hp"]
    figures.ac += plain.ac_per_level * (level - 1)
    figures.to_hit, figures.to_dam = bonus["to_hit"] + might, bonus["to_dam"] + might // 2
    figures.weapon_to_hit = weapon.bonus.get("to_hit", 0) if weapon else _BARE_HANDS_TO_HIT
    figures.blows = max(1, 1 + bonus["blows"])
    figures.speed, figures.load = 1 + bonus["speed"], 0


def _handling(weapon: Item | None, strength: int, dexterity: int) -> tuple[int, int]:
    """A weapon's bonus to hit, and its blows."""
    if not weapon:
        return _BARE_HANDS_TO_HIT, 2
    to_hit = weapon.bonus.get("to_hit", 0)
    if (excess := weapon.weight - 15 * strength) > 0:
        return to_hit - excess, 1
    return to_hit, tables.blows(strength, dexterity, weapon.weight)


def _magic(player: Player, stats: dict[Stat, int]) -> tuple[int, int]:
    """Mana, and how many spells may be known."""
    casting = player.class_.casting
    if not casting or (levels := player.level - casting.first_level + 1) < 1:
        return 0, 0
    bonus = tables.mind_bonus(stats[casting.stat])
    mana = int(levels * tables.MANA_FACTOR[bonus]) + 1 if bonus and player.knowledge.spells else 0
    return mana, int(levels * tables.SPELL_FACTOR[bonus])
