"""How the six stats are rolled, raised and drained."""

from random import Random

from barrowdeep.content.dice import roll
from barrowdeep.content.vocabulary import STATS, Stat
from barrowdeep.rules.characters.tables import MAX_STAT, MIN_STAT


def roll_stats(rng: Random) -> dict[Stat, int]:
    while True:
        dice = {stat: roll(rng, 3) + roll(rng, 4) + roll(rng, 5) for stat in STATS}
        if 43 <= sum(dice.values()) <= 53:
            return {stat: 5 + total for stat, total in dice.items()}


def with_birth_points(rng: Random, value: int, points: int) -> int:
    """A race's or class's modifier, a point at a time."""
    for _ in range(points):
        if value < 18 or value >= 108:
            value = min(MAX_STAT, value + 1)
        else:
            value += 5 + roll(rng, 15) if value < 88 else 2 + roll(rng, 6)
    for _ in range(-points):
        if value > 108 or value <= 18:
            value = max(MIN_STAT, value - 1)
        else:
            value = max(18, value - (2 + roll(rng, 6) if value > 88 else 5 + roll(rng, 15)))
    return value


def with_gear_points(value: int, points: int) -> int:
    for _ in range(points):
        value = min(MAX_STAT, value + (1 if value < 18 else 10))
    for _ in range(-points):
        value = max(18, value - 10) if value > 18 else max(MIN_STAT, value - 1)
    return value


def gained(rng: Random, value: int) -> int:
    if value < 18 or value >= 116:
        return min(MAX_STAT, value + 1)
    gain = ((MAX_STAT - value) // 3 + 1) // 2
    return min(MAX_STAT, value + gain + roll(rng, gain))


def drained(rng: Random, value: int) -> int:
    if value <= 18 or value >= 117:
        return max(MIN_STAT, value - 1)
    loss = ((MAX_STAT - value) // 2 + 1) // 2
    return max(18, value - loss - roll(rng, loss))
