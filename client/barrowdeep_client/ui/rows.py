"""Rows of styled text, measured in terminal cells.

All text reaches the screen through `text` or `glyph`, which drop control characters and parse
nothing, so no server or player can send markup or escapes.
"""

from dataclasses import dataclass, field
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from barrowdeep_client.ui import theme
from barrowdeep_protocol.common import Colour
from barrowdeep_protocol.text import printable

Row = list[Segment]

FRAME_WIDTH = 4
FRAME_HEIGHT = 2


@dataclass
class Box:
    """A dialog. `corner` is shown opposite the title."""

    title: str
    width: int
    rows: list[Row]
    corner: Row = field(default_factory=list)


def text(words: str, style: Style = theme.PLAIN) -> Row:
    return [Segment(printable(words), style)]


_symbols: dict[str, str] = {}


def draw_with(symbols: dict[str, str]) -> bool:
    """Has `glyph` put these in place of some glyphs. Says whether that is a change."""
    if changed := symbols != _symbols:
        _symbols.clear()
        _symbols.update(symbols)
        glyph.cache_clear()
    return changed


@lru_cache(maxsize=512)
def glyph(symbol: str) -> str:
    """`symbol`, or what is drawn for it, if it fills exactly one cell as a map square must."""
    symbol = _symbols.get(symbol, symbol)
    return symbol if len(symbol) == 1 and symbol.isprintable() and cell_len(symbol) == 1 else "?"


def icon(symbol: str, colour: Colour) -> Row:
    return text(glyph(symbol) + " ", theme.ink(colour))


def length(row: Row) -> int:
    return sum(cell_len(segment.text) for segment in row)


def fit(row: Row, width: int) -> Row:
    """Pad or cut to exactly `width`."""
    spare = width - length(row)
    if spare >= 0:
        return row + text(" " * spare) if spare else row
    return crop(row, 0, width - 1) + text("…", theme.MUTED) if width > 0 else []


def crop(row: Row, start: int, end: int) -> Row:
    return list(Strip(row).crop(start, end)) if end > start else []


def spread(left: Row, right: Row, width: int) -> Row:
    """`left` and `right` at the two ends; `left` gives way."""
    if not right:
        return fit(left, width)
    return fit(fit(left, width - length(right) - 1) + text(" ") + right, width)


def centred(row: Row, width: int) -> Row:
    return fit(text(" " * ((width - length(row)) // 2)) + row, width)


def styled(row: Row, style: Style) -> Row:
    return [Segment(segment.text, (segment.style or theme.PLAIN) + style) for segment in row]


def wrap(words: str, width: int, style: Style = theme.PLAIN, lead: Row | None = None) -> list[Row]:
    """A paragraph. After a `lead`, the following rows are indented to match."""
    lead = lead or []
    indent = min(length(lead), width // 2)
    room = max(2, width - indent)
    lines = [""]
    for word in printable(words).split():
        if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) <= room:
            lines[-1] += " " + word
        else:
            lines[-1:] = ([lines[-1]] if lines[-1] else []) + chop_cells(word, room)
    first = fit(lead, indent)
    return [
        (text(" " * indent) if number else first) + text(line, style)
        for number, line in enumerate(lines)
    ]


def rule(width: int) -> Row:
    return text("─" * width, theme.BORDER)


def bar(label: str, figure: str, share: float, width: int, style: Style) -> Row:
    """A meter with its figures written on it, so that colour is not needed to read it."""
    row = spread(text(f" {label}"), text(f"{figure} "), width)
    filled = min(width, max(1, round(share * width))) if share > 0 else 0
    return styled(crop(row, 0, filled), style) + styled(crop(row, filled, width), theme.BAR_EMPTY)


def key_hints(*hints: tuple[str, str]) -> Row:
    """From pairs of a key and what it does."""
    row: Row = []
    for key, meaning in hints:
        row += text(("  " if row else "") + key, theme.KEY) + text(f" {meaning}", theme.MUTED)
    return row


def framed(box: Box, footer: Row) -> list[Row]:
    """`box` within a border, which carries its title and `footer`."""

    def edge(ends: str, left: Row, right: Row) -> Row:
        right = text(" ") + right + text(" ") if right else []
        room = box.width + 2 - length(right)
        left = text(" ") + fit(left, min(length(left), room - 2)) + text(" ") if left else []
        middle = fit(left + rule(room - length(left)) + right, box.width + 2)
        return text(ends[0], theme.BORDER) + middle + text(ends[1], theme.BORDER)

    before, after = text("│ ", theme.BORDER), text(" │", theme.BORDER)
    return [
        edge("╭╮", text(box.title, theme.HEADING), box.corner),
        *(before + fit(row, box.width) + after for row in box.rows),
        edge("╰╯", footer, []),
    ]


def overlay(under: list[Row], over: list[Row], x: int, y: int) -> None:
    """Draw `over` on `under`, with its top left corner at (x, y)."""
    for number, row in enumerate(over, y):
        if 0 <= number < len(under):
            old, width = under[number], length(under[number])
            under[number] = fit(crop(old, 0, x) + row + crop(old, x + length(row), width), width)


def scrollbar(rows: list[Row], first: int, total: int, width: int) -> list[Row]:
    """`rows`, which start at `first` of `total`, marked where more lie above or below."""
    if not rows or total <= len(rows):
        return rows
    marks = [" "] * len(rows)
    if first > 0:
        marks[0] = "↑"
    if first + len(rows) < total:
        marks[-1] = "↓"
    return [
        fit(row, width - 2) + text(f" {mark}", theme.KEY)
        for row, mark in zip(rows, marks, strict=True)
    ]
