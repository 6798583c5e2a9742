"""The character's own figures, by the manual's arithmetic, and what a set of gear is worth."""

from collections import Counter
from collections.abc import Iterable
from math import log

from barrowdeep.bench.player.adventurer.gear import Gear
from barrowdeep.content.characters import Class, Race
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.powers import Slay
from barrowdeep.rules.characters import tables
from barrowdeep.rules.timing.clock import TURN, turn_length

Worn = dict[str, Gear]
"""By slot."""

# What a power is worth, where 100 is fighting e times as well, and the level from which it matters.
_BOONS = {
    "free_action": (45, 16),
    "see_invisible": (28, 24),
    "hold_life": (14, 28),
    "regeneration": (5, 1),
    "never_blind": (8, 15),
    "fearless": (5, 1),
    "reflects": (3, 1),
    "levitation": (2, 1),
    "feather_fall": (0.5, 1),
    "slow_digestion": (0.3, 1),
    "sustain_str": (2, 1),
    "sustain_dex": (2, 1),
    "sustain_con": (2, 1),
    "aggravates": (-60, 1),
    "teleports": (-60, 1),
    "anchored": (-200, 1),
}
_RESISTS = {"fire": 36, "cold": 24, "acid": 26, "lightning": 18, "poison": 16}
_RARE_RESIST = 4
_DEEP_LEVEL = 30
"""From here on, it goes where some protections matter more than speed."""
_LOW_FUEL = 100


def chance_to_hit(power: float, ac: float) -> float:
    return 0.05 + 0.9 * max(0.0, 1 - max(0.0, ac) / power) if power > 0 else 0.05


def actions_a_turn(speed: int) -> float:
    return TURN / turn_length(speed)


def lives_by_magic(class_: Class) -> bool:
    return bool(class_.casting) and class_.growth.melee < 3


class Physique:
    """`stats` are as shown, so they include what is worn now."""

    def __init__(
        self, race: Race, class_: Class, level: int, stats: dict[str, int], worn: Worn
    ) -> None:
        self.race, self.class_, self.level, self.stats, self.worn = race, class_, level, stats, worn
        self.bonus: Counter[str] = Counter()
        self.traits: set[str] = set(race.powers.traits)
        self.resists: set[str] = set(race.powers.resists)
        self.immune: set[str] = set()
        bonus = self.bonus
        for slot, gear in worn.items():
            self.traits |= gear.traits
            self.resists |= gear.resists
            self.immune |= gear.immune
            bonus["ac"] += gear.kind.ac
            for name, amount in gear.bonus.items():
                if not (slot in ("weapon", "bow") and name in ("to_hit", "to_dam")):
                    bonus[name] += amount
        strength, dexterity = stats["str"], stats["dex"]
        self.ac = bonus["ac"] + tables.dex_ac(dexterity)
        self.speed = 1 + bonus["speed"]
        self.load_limit = min(3000, 130 * strength + race.body_weight)
        mind = race.skills.save + class_.skills.save
        self.save = mind + tables.mind_bonus(stats["wis"]) + class_.growth.save * level // 3
        self.device = mind + tables.mind_bonus(stats["int"]) + class_.growth.devices * level // 3
        to_hit = bonus["to_hit"] + tables.str_to_hit(strength) + tables.dex_to_hit(dexterity)
        self._take_weapon(to_hit)
        self.bow_power = race.skills.bows + class_.skills.bows + class_.growth.bows * level
        self.bow_power += 3 * (to_hit + (worn["bow"].bonus["to_hit"] if "bow" in worn else 0))

    def _take_weapon(self, to_hit: int) -> None:
        strength, class_ = self.stats["str"], self.class_
        self.to_dam = self.bonus["to_dam"] + tables.str_to_dam(strength)
        self.blows, self.dice = 2, 1.0
        self.slays: list[Slay] = []
        if weapon := self.worn.get("weapon"):
            excess = max(0, weapon.weight - 15 * strength)
            self.blows = 1 if excess else tables.blows(strength, self.stats["dex"], weapon.weight)
            self.dice, self.slays = weapon.dice, weapon.slays
            self.to_dam += weapon.bonus["to_dam"]
            to_hit += weapon.bonus["to_hit"] - excess
        self.blows += self.bonus["blows"]
        self.power = self.race.skills.melee + class_.skills.melee + self.bonus["skill"]
        self.power += 3 * to_hit + class_.growth.melee * self.level

    def melee(self, kind: MonsterKind) -> float:
        """Expected damage a turn."""
        fitting = (
            it.times for it in self.slays if it.tag in kind.tags or it.element in kind.vulnerable
        )
        return self._melee(kind.ac, max(fitting, default=1))

    def _melee(self, ac: float, times: float) -> float:
        blow = max(0.5, 1.1 * self.dice * times + self.to_dam)
        return self.blows * blow * chance_to_hit(self.power, ac)

    def shot(self, ac: float, ammo: Gear | None) -> float:
        if not (bow := self.worn.get("bow")) or not bow.kind.launcher:
            return 0
        dice, to_dam = (ammo.dice, ammo.bonus["to_dam"]) if ammo else (2.5, 0)
        damage = dice * bow.kind.launcher.times + to_dam + bow.bonus["to_dam"]
        return damage * chance_to_hit(self.bow_power, ac)

    def wearing(self, slot: str, gear: Gear | None) -> "Physique":
        worn = {its: each for its, each in self.worn.items() if its != slot}
        return Physique(
            self.race, self.class_, self.level, self.stats, worn | ({slot: gear} if gear else {})
        )

    def merit(self) -> float:
        """One number by which to choose between sets of gear."""
        level, bonus, casting = self.level, self.bonus, self.class_.casting
        usual_ac = 10 + 2 * level
        breadth = max((0.5 if it.tag == "evil" else 0.15) * (it.times - 1) for it in self._slays())
        melee = self._melee(usual_ac, 1 + breadth)
        merit = 100 * log(melee + 0.25 * self.shot(usual_ac, None) + self._spell_power() + 1)
        merit += 130 * bonus["ac"] / (50 + 2 * level) + 90 * log(actions_a_turn(self.speed))
        merit += sum(min(1, level / 30) * it.kind.ac / 3 for it in self.worn.values() if _lasts(it))
        merit += 8 * bonus["max_hp"] / (5 + level) + bonus["stealth"] + self._light()
        merit += 4 * (bonus["str"] + bonus["dex"] + bonus["con"]) - 10 * bonus["antimagic"]
        merit += 4 * bonus[casting.stat] if casting else 0
        merit -= sum(gear.weight for gear in self.worn.values()) * 20 / self.load_limit
        merit -= 80 * sum(gear.costly for gear in self.worn.values())
        for trait in sorted(self.traits):
            worth, from_level = _BOONS.get(trait, (0, 1))
            merit += worth * min(1, level / from_level) ** 2
        if level >= _DEEP_LEVEL:
            merit += 70 * ("free_action" in self.traits) + 40 * (
                "fire" in self.resists | self.immune
            )
        return merit + min(1, level / 30) ** 2 * (
            _worth_against(self.resists | self.immune) + _worth_against(self.immune) / 2
        )

    def _spell_power(self) -> float:
        """What its mana adds to the damage of a turn, spread over an ordinary fight."""
        if not (casting := self.class_.casting):
            return 0
        a_level = 1 + 0.5 * max(0, tables.mind_bonus(self.stats[casting.stat]) - 2)
        mana = self.level * (a_level + 0.2 * self.bonus[casting.stat]) + self.bonus["max_mana"]
        mana *= 1.2 if "mana_regeneration" in self.traits else 1
        return max(0, mana) * (0.7 if lives_by_magic(self.class_) else 0.08)

    def _slays(self) -> Iterable[Slay]:
        return self.slays or [Slay(times=1)]

    def _light(self) -> float:
        lamp = self.worn.get("light")
        if not lamp or (lamp.kind.fuel and not lamp.left):
            return -50
        dying = lamp.kind.fuel and lamp.left < _LOW_FUEL
        return -25 if dying else 4 * self.bonus["light"] + 4 * (not lamp.kind.fuel)


def _lasts(gear: Gear) -> bool:
    """Other armour is eaten away, in the depths, by acid."""
    return gear.artifact or "acid" in gear.resists or "acid_proof" in gear.traits


def _worth_against(elements: set[str]) -> int:
    return sum(_RESISTS.get(element, _RARE_RESIST) for element in elements)
