"""Dice as content writes them: 12, "2d6", "3d6+L", "1d3L" (one die of 3 x level sides), "-1d5"."""

import re
from random import Random

_TERM = re.compile(r"([+-]?)(?:(\d{0,4})d(\d{1,9})(l?)|(\d{0,9})l|(\d{1,9}))(?=[+-]|\Z)", re.ASCII)
_SPACED_SIGN = re.compile(r" *([+-]) *")
_MOST_DICE = 1000
_LONGEST = 60


def roll(rng: Random, sides: int) -> int:
    """One die. A die with no sides gives 1, so that callers need not guard small ranges."""
    return int(rng.random() * sides) + 1 if sides > 0 else 1


def one_in(rng: Random, chances: float) -> bool:
    return rng.random() * chances < 1


def percent(rng: Random, chance: float) -> bool:
    return rng.random() * 100 < chance


class Dice:
    __slots__ = ("_dice", "_flat", "_per_level", "_text")

    def __init__(self, written: str | int) -> None:
        if len(str(written)) > _LONGEST:
            raise ValueError(f"dice are written in at most {_LONGEST} characters")
        # Not every space, or "2d6 3" would be read as 2d63.
        self._text = _SPACED_SIGN.sub(r"\1", str(written).strip(" ")).lower()
        self._flat = self._per_level = 0
        self._dice: list[tuple[int, int, int, bool]] = []
        position = 0
        while position < len(self._text) or not position:
            term = _TERM.match(self._text, position)
            if not term or (term[3] and int(term[3]) == 0):
                raise ValueError(f'{written!r} is not dice such as 12, "2d6" or "3d6+L"')
            sign = -1 if term[1] == "-" else 1
            if term[3]:
                self._dice.append((sign, int(term[2] or 1), int(term[3]), bool(term[4])))
            elif term[6]:
                self._flat += sign * int(term[6])
            else:
                self._per_level += sign * int(term[5] or 1)
            position = term.end()
        if sum(count for _, count, _, _ in self._dice) > _MOST_DICE:
            raise ValueError(f"{written!r} is more than {_MOST_DICE} dice")

    def roll(self, rng: Random, level: int = 1) -> int:
        total = self._flat + self._per_level * level
        for sign, count, sides, scales in self._dice:
            faces = sides * level if scales else sides
            for _ in range(count):
                total += sign * (int(rng.random() * faces) + 1)
        return total

    def bounds(self, level: int = 1) -> tuple[int, int]:
        least = most = self._flat + self._per_level * level
        for sign, count, sides, scales in self._dice:
            ends = sign * count, sign * count * max(1, sides * level if scales else sides)
            least += min(ends)
            most += max(ends)
        return least, most

    def mean(self, level: int = 1) -> float:
        return sum(self.bounds(level)) / 2

    def __str__(self) -> str:
        return self._text.replace("l", "L")

    def __repr__(self) -> str:
        return f"Dice({str(self)!r})"
