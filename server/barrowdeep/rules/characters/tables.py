"""Moria's tables. Stats run from 3 to 118, where 18/xx is 18 + xx."""

from bisect import bisect_right
from collections.abc import Callable

MIN_STAT = 3
MAX_STAT = 118
MAX_EXP = 9_999_999

# The running total needed to leave each level, before penalties.
BASE_EXP = (
    *(10, 25, 45, 70, 100, 140, 200, 280, 380, 500, 650, 850, 1_100, 1_400, 1_800, 2_300, 2_900),
    *(3_600, 4_400, 5_400, 6_800, 8_400, 10_200, 12_500, 17_500, 25_000, 35_000, 50_000, 75_000),
    *(100_000, 150_000, 200_000, 300_000, 400_000, 500_000, 750_000, 1_500_000, 2_500_000),
    5_000_000,
)


def _steps(from_stat: dict[int, int]) -> Callable[[int], int]:
    starts, values = list(from_stat), list(from_stat.values())
    return lambda stat: values[bisect_right(starts, stat) - 1]


mind_bonus = _steps({3: 0, 8: 1, 15: 2, 18: 3, 68: 4, 88: 5, 108: 6, 118: 7})
con_hp = _steps({3: -4, 4: -3, 5: -2, 6: -1, 7: 0, 17: 1, 18: 2, 94: 3, 117: 4})
str_to_hit = _steps({3: -3, 4: -2, 5: -1, 7: 0, 18: 1, 94: 2, 109: 3, 117: 4})
str_to_dam = _steps({3: -2, 4: -1, 5: 0, 16: 1, 17: 2, 18: 3, 94: 4, 109: 5, 117: 6})
dex_to_hit = _steps({3: -3, 4: -2, 6: -1, 8: 0, 16: 1, 17: 2, 18: 3, 69: 4, 118: 5})
dex_ac = _steps({3: -4, 4: -3, 5: -2, 6: -1, 7: 0, 15: 1, 18: 2, 59: 3, 94: 4, 117: 5})
dex_disarm = _steps(
    {3: -8, 4: -6, 5: -4, 6: -2, 7: -1, 8: 0, 13: 1, 16: 2, 18: 4, 59: 5, 94: 6, 117: 8}
)
chr_price = _steps(
    {3: 130, 4: 125, 5: 122, 6: 120, 7: 118, 8: 116, 9: 114, 10: 112, 11: 110, 12: 108, 13: 106}
    | {14: 104, 15: 103, 16: 102, 17: 101, 18: 100, 19: 98, 68: 96, 88: 94, 108: 92, 118: 90}
)

# By mind_bonus.
MANA_FACTOR = (0, 1, 1, 1.5, 2, 2.5, 3, 4)
SPELL_FACTOR = (0, 1, 1, 1, 1.5, 1.5, 2, 2.5)

_BLOWS = (
    (1, 1, 1, 1, 1, 1),
    (1, 1, 1, 1, 2, 2),
    (1, 1, 1, 2, 2, 3),
    (1, 1, 2, 2, 3, 3),
    (1, 2, 2, 3, 3, 4),
    (1, 2, 2, 3, 4, 4),
    (2, 2, 3, 3, 4, 4),
)


def blows(strength: int, dexterity: int, weight: int) -> int:
    """`weight` is in tenths of a pound."""
    row = bisect_right((2, 3, 4, 5, 7, 9), strength * 10 // max(1, weight))
    return _BLOWS[row][bisect_right((10, 19, 68, 108, 118), dexterity)]
