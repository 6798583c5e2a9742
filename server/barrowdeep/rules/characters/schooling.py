"""Adventurers who are made of seven attributes, a profession and nine talents."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

import msgspec

from barrowdeep.content.characters import MAX_LEVEL, Race, Spell
from barrowdeep.content.continents import Heritage, Profession
from barrowdeep.content.dice import roll
from barrowdeep.content.vocabulary import ATTRIBUTES, Attribute, School, Stat, Talent
from barrowdeep.rules.characters.experience import exp_to_advance
from barrowdeep.rules.characters.stats import with_gear_points

if TYPE_CHECKING:
    from barrowdeep.rules.characters.figures import Figures
    from barrowdeep.rules.player import Player

MOST = 100
"""Of any attribute or talent."""

_FAVOURED_BY: dict[Talent, tuple[Attribute, ...]] = {
    "locks": ("agility", "reasoning"),
    "traps": ("agility", "reasoning"),
    "gambling": ("memory", "reasoning"),
    "trading": ("presence",),
    "unarmed": ("strength",),
    "arms": ("strength",),
    "bows": ("agility",),
    "identifying": ("wisdom", "intuition"),
    "runes": ("intuition", "memory"),
}
_MADE_OF: dict[Stat, tuple[Attribute, ...]] = {
    "str": ("strength",),
    "int": ("intuition", "memory", "reasoning"),
    "wis": ("wisdom",),
    "dex": ("agility",),
    "con": ("strength", "wisdom"),
    "chr": ("presence",),
}
_PRIME: dict[School, Attribute] = {"mage": "intuition", "cleric": "wisdom"}
_PER_PICK = 15
_PER_LEVEL = 2
# A specialist knows the spells that cost up to its level to this power: the greatest at 19.
_SPELL_REACH = 1.4


class Upbringing(msgspec.Struct, omit_defaults=True):
    """Saved as it is, so add fields only with defaults."""

    attributes: dict[Attribute, int]
    picked: list[Talent] = []
    points: int = 0
    """Bonus points still to be spent, as are `picks`."""
    picks: int = 0

    @property
    def is_finished(self) -> bool:
        return not (self.points or self.picks)


def roll_upbringing(rng: Random, heritage: Heritage) -> Upbringing:
    def attribute(name: Attribute) -> int:
        rolled = roll(rng, 34) + roll(rng, 34) + roll(rng, 34) - 2
        return max(1, min(MOST, rolled + heritage.attributes.get(name, 0)))

    attributes = {name: attribute(name) for name in ATTRIBUTES}
    room = sum(MOST - value for value in attributes.values())
    return Upbringing(
        attributes, [], min(room, heritage.bonus_points.roll(rng)), heritage.picks.roll(rng)
    )


def _mean(upbringing: Upbringing, names: tuple[Attribute, ...]) -> int:
    return sum(upbringing.attributes[name] for name in names) // len(names)


def stats_of(upbringing: Upbringing, race: Race) -> dict[Stat, int]:
    """An attribute of 1 is a stat of 8, 80 is 18, and 100 is 18/80."""

    def stat(value: int) -> int:
        return 8 + value // 8 if value <= 80 else 18 + 4 * (value - 80)

    return {
        name: with_gear_points(stat(_mean(upbringing, parts)), race.stats.get(name, 0))
        for name, parts in _MADE_OF.items()
    }


def talent(player: Player, name: Talent) -> int:
    """From 1 to 100. One born elsewhere has only what its level has taught it."""
    upbringing, profession = player.upbringing, player.class_.profession
    if not (upbringing and profession):
        return player.level
    picks = upbringing.picked.count(name)
    value = _mean(upbringing, _FAVOURED_BY[name]) // 5 + _PER_PICK * picks
    if picks or name in profession.talents:
        value += profession.talents.get(name, 0) + _PER_LEVEL * (player.level - 1)
    return max(1, min(MOST, value))


def spell_level(profession: Profession, spell: Spell) -> int | None:
    """The level at which the profession comes to know a spell, if it ever does."""
    if not spell.school or not (share := profession.schools.get(spell.school)):
        return None
    level: int = int(spell.cost ** (1 / _SPELL_REACH) * 100 / share + 0.5)
    return level if level <= MAX_LEVEL else None


def _spell_points(player: Player, upbringing: Upbringing, profession: Profession) -> int:
    by_school = [
        (1 + player.level) * (1.5 + upbringing.attributes[_PRIME[school]] / 25) * share / 100
        for school, share in profession.schools.items()
    ]
    # The mean, and for two schools half of that.
    return max(1, int(sum(by_school) / len(by_school) ** 2)) if by_school else 0


def school_figures(player: Player, figures: Figures, extra_mana: int) -> None:
    """Puts talents and spell points in place of what a class would give."""
    upbringing, profession = player.upbringing, player.class_.profession
    if not (upbringing and profession):
        return
    points = _spell_points(player, upbringing, profession)
    figures.max_mana, figures.spells_allowed = points and max(1, points + extra_mana), 0
    figures.melee += talent(player, "arms" if figures.weapon else "unarmed")
    figures.bows += talent(player, "bows")
    figures.disarm = talent(player, "traps")
    if figures.weapon:
        figures.blows += max(0, talent(player, "arms") - 35) // 25
    else:
        figures.to_dam += talent(player, "unarmed") // 15
        if profession.martial:
            figures.to_dam += 1 + player.level // 3
            figures.blows += player.level // 9
            figures.ac += 4 + player.level


def train(player: Player) -> bool:
    """Gives every level that has been earned, and says whether there was one."""
    if not may_train(player):
        return False
    player.level = earned_level(player)
    player.refresh()
    return True


def may_train(player: Player) -> bool:
    return earned_level(player) > player.level


def earned_level(player: Player) -> int:
    level = player.level
    while (needed := exp_to_advance(player.race, player.class_, level)) and player.exp >= needed:
        level += 1
    return level
