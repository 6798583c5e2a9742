"""The arithmetic of a blow."""

from collections.abc import Iterable
from random import Random

from barrowdeep.content.dice import roll
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.powers import Powers, Slay


def lands(rng: Random, power: int, ac: int) -> bool:
    die = roll(rng, 20)
    return die == 20 or (die > 1 and power > 0 and roll(rng, power) > ac)


def attack_power(skill: int, to_hit: int, growth: int, seen: bool) -> int:
    """`growth` is the level times the class's factor."""
    return skill + 3 * to_hit + growth if seen else skill // 2 + to_hit + growth // 2


def slay_against(powers: Iterable[Powers], kind: MonsterKind) -> Slay | None:
    """Only one applies: the greatest that fits."""
    fitting = (
        slay
        for source in powers
        for slay in source.slays
        if slay.tag in kind.tags or slay.element in kind.vulnerable
    )
    return max(fitting, key=lambda slay: slay.times, default=None)


def critical(rng: Random, damage: int, weight: int, to_hit: int, growth: int) -> int | None:
    """The damage of a critical hit, if this is one. `weight` is in tenths of a pound."""
    if roll(rng, 5000) > weight + 5 * to_hit + growth:
        return None
    grade = weight + roll(rng, 650)
    times = 2 if grade < 400 else 3 if grade < 700 else 4 if grade < 900 else 5
    return damage * times + 5 * (times - 1)


def saves(rng: Random, save: int) -> bool:
    return roll(rng, 100) <= save
