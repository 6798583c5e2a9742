"""Experience and levels. Fractions are kept."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.content.characters import MAX_LEVEL, Class, Race
from barrowdeep.rules.characters.tables import BASE_EXP, MAX_EXP
from barrowdeep.rules.events import Fact

if TYPE_CHECKING:
    from barrowdeep.rules.player import Player


def exp_factor(race: Race, class_: Class) -> float:
    return (100 + race.exp_penalty) * (100 + class_.exp_penalty) / 10_000


def exp_to_advance(race: Race, class_: Class, level: int) -> float | None:
    """The total needed to leave a level. The two penalties multiply."""
    if level >= MAX_LEVEL:
        return None
    return round(BASE_EXP[level - 1] * exp_factor(race, class_), 4)


def gain_exp(player: Player, amount: float) -> None:
    """At each level gained, what lies beyond the next level's requirement is halved."""
    exp = min(MAX_EXP, player.exp + amount)
    level = MAX_LEVEL if player.class_.profession else player.level
    while (needed := exp_to_advance(player.race, player.class_, level)) and exp >= needed:
        level += 1
        if (beyond := exp_to_advance(player.race, player.class_, level)) and exp > beyond:
            exp = (exp + beyond) / 2
    set_exp(player, exp)


def earn_by_deed(player: Player, amount: float) -> None:
    """For a kill, a lock or a trap."""
    if "exp_from_treasure" not in player.floor.laws:
        gain_exp(player, amount)


def set_exp(player: Player, exp: float) -> None:
    player.exp = max(0.0, min(MAX_EXP, exp))
    player.peak_exp = max(player.peak_exp, player.exp)
    level = 1
    while (needed := exp_to_advance(player.race, player.class_, level)) and player.exp >= needed:
        level += 1
    player.touch()
    # A profession's levels come by training alone.
    if level != player.level and not player.class_.profession:
        player.tell(Fact.LEVEL_GAINED if level > player.level else Fact.LEVEL_LOST, amount=level)
        player.level, before = level, player.max_hp
        player.refresh()
        if "never_mends" in player.traits:
            # Or a level would feel like a wound, and have to be bound like one.
            player.hp += max(0, player.max_hp - before)


def forfeit_exp(player: Player, percent: float) -> None:
    """A loss that nothing restores."""
    player.peak_exp *= 1 - percent / 100
    set_exp(player, player.exp * (1 - percent / 100))
