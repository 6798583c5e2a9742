"""Laying out tables so that they can be read at the terminal's width."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

_GAP = 2
# Text longer than this reads well enough on several lines.
_COMFORTABLE = 30
# Rich takes about a millisecond a row.
_MOST_RICH_ROWS = 1000


@dataclass
class Column:
    key: str
    cells: list[str]
    numeric: bool

    @property
    def heading(self) -> str:
        return self.key.replace("_", " ")

    @cached_property
    def longest_word(self) -> int:
        return max(cell_len(word) for text in (self.heading, *self.cells) for word in text.split())

    @cached_property
    def widest(self) -> int:
        """A heading may take two lines; a cell would rather not."""
        return max(self.longest_word, *map(cell_len, self.cells))

    @property
    def comfortable(self) -> int:
        return max(self.longest_word, min(self.widest, _COMFORTABLE))


def print_fields(fields: dict[str, str]) -> None:
    console = Console()
    # Whoever pipes a path or an address wants it whole, and on one line.
    if not console.is_terminal:
        width = max(map(len, fields), default=0) + _GAP
        for key, text in fields.items():
            print(key.replace("_", " ").ljust(width) + text)
        return
    grid = Table.grid(padding=(0, _GAP))
    grid.add_column()
    grid.add_column(overflow="fold")
    for key, text in fields.items():
        grid.add_row(Text(key.replace("_", " "), "bold"), Text(text))
    console.print(grid)


def print_table(columns: list[Column], spare: Sequence[str]) -> None:
    console = Console()
    # Whoever pipes a table wants all of it, and one line a row.
    if not console.is_terminal or len(columns[0].cells) > _MOST_RICH_ROWS:
        _print_lines(columns)
        return
    shown = columns
    for key in spare:
        if _span([column.comfortable for column in shown]) > console.width:
            shown = [column for column in shown if column.key != key]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for column, width in zip(shown, _widths(shown, console.width), strict=True):
        table.add_column(
            column.heading,
            justify="right" if column.numeric else "left",
            width=width,
            overflow="fold",
        )
    for cells in zip(*(column.cells for column in shown), strict=True):
        table.add_row(*map(Text, cells))
    console.print(table)
    if hidden := [column.heading for column in columns if column not in shown]:
        console.print(f"A wider window, or --json, also shows: {', '.join(hidden)}.", style="dim")


def _span(widths: list[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _widths(columns: list[Column], room: int) -> list[int]:
    """Narrows the widest first, and breaks no word while another column can give."""
    widths = [max(column.widest, len(column.heading)) for column in columns]
    if _span(widths) > room:
        widths = [column.widest for column in columns]
    for _ in range(_span(widths) - room):
        giver = max(
            range(len(columns)), key=lambda at: (widths[at] > columns[at].longest_word, widths[at])
        )
        widths[giver] = max(1, widths[giver] - 1)
    return widths


def _print_lines(columns: list[Column]) -> None:
    padded = []
    for column in columns:
        width = max(len(column.heading), *map(len, column.cells))
        pad = str.rjust if column.numeric else str.ljust
        padded.append([pad(text, width) for text in (column.heading, *column.cells)])
    print("\n".join((" " * _GAP).join(row).rstrip() for row in zip(*padded, strict=True)))
