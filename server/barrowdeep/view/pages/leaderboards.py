"""The best runs of the solo modes."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from barrowdeep.content.characters import Mode
from barrowdeep_protocol.replies import Page, Section


class Placing(NamedTuple):
    name: str
    depth: int
    exp: float
    turns: int
    fate: str | None

    @property
    def outcome(self) -> str:
        return self.fate or "still going"


class Board(NamedTuple):
    mode: Mode
    day: date | None
    placings: list[Placing]

    @property
    def title(self) -> str:
        return f"{self.mode.name}, {self.day or 'best ever'}"


def leaderboard_page(boards: Sequence[Board]) -> Page:
    sections = []
    for board in boards:
        rows = [
            (
                f"{place}. {it.name}",
                f"floor {it.depth}, {int(it.exp):,} XP, {it.turns:,} turn{'s' * (it.turns != 1)}; "
                f"{it.outcome}",
            )
            for place, it in enumerate(board.placings, 1)
        ]
        sections.append(Section(board.title, rows, [] if rows else ["Nobody has tried it."]))
    return Page("Solo leaderboard", sections)
