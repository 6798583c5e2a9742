"""Themes and pure ASCII, applied to each row as it leaves for the terminal.

Screens are written once, in the dark theme's styles, and know nothing of the others.
"""

import colorsys
import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.rows import Row

PAPER = "#f8f6f0"
BRIGHTEST_ON_PAPER = 0.42

# Reds become orange and greens blue, which stay apart in the common kinds of colour blindness.
_COLOUR_BLIND = {
    theme.COLOURS["red"]: "#d55e00",
    theme.COLOURS["light_red"]: "#ffb080",
    theme.COLOURS["green"]: "#00a0a0",
    theme.COLOURS["light_green"]: "#a0f0f0",
    theme.COLOURS["brown"]: "#8f7850",
    "#87d787": "#56b4e9",
    "#ff6b6b": "#ff8c1a",
    "#ffaf5f": "#f0e442",
    "#1f7a2c": "#0072b2",
    "#c01818": "#b84a00",
    "#2850b0": "#70507a",
    "#870000": "#8a3800",
}
_QUIET_BACKGROUNDS = {style.bgcolor for style in (theme.BASE, theme.SELECTED, theme.BAR_EMPTY)}
_ASCII = dict(zip("─│╭╮╰╯├…•·↑↓←→✓»—▼♀", "-|+++++~*-^v<>+>-D+", strict=True))


def dressed(row: Row, name: str, ascii_only: bool) -> Row:
    return [
        Segment(_in_ascii(words) if ascii_only else words, _themed(style, name))
        for words, style, _ in row
    ]


def _in_ascii(words: str) -> str:
    return words if words.isascii() else "".join(map(_ascii_for, words))


@lru_cache(maxsize=1024)
def _ascii_for(character: str) -> str:
    """As many cells wide as `character`, so that nothing moves."""
    plain = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (plain if " " <= plain <= "~" else "?") * cell_len(character)


@lru_cache(maxsize=2048)
def _themed(style: Style | None, name: str) -> Style:
    style = theme.BASE + style
    ink, ground = (colour.name if colour else "" for colour in (style.color, style.bgcolor))
    if name == "monochrome":
        highlighted = style.bgcolor not in _QUIET_BACKGROUNDS
        return style.without_color + Style(
            reverse=bool(style.reverse) != highlighted, dim=not highlighted and _luma(ink) < 0.42
        )
    if name == "colour-blind":
        return style + Style(
            color=_COLOUR_BLIND.get(ink, ink), bgcolor=_COLOUR_BLIND.get(ground, ground)
        )
    # A meter or an alert brings its own background, and reads as well on paper.
    if name == "light" and style.bgcolor in _QUIET_BACKGROUNDS:
        paper = PAPER if ground == theme.BACKGROUND else "#dcd8cc"
        return style + Style(color=_on_paper(ink), bgcolor=paper)
    return style


def _luma(colour: str) -> float:
    red, green, blue = Color.parse(colour).get_truecolor().normalized
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _on_paper(colour: str) -> Color:
    """The same hue, and as faint or strong against paper as it was against black."""
    hue, _, saturation = colorsys.rgb_to_hls(*Color.parse(colour).get_truecolor().normalized)
    if saturation < 0.1:
        return Color.from_rgb(*[255 * 0.85 * (1 - _luma(colour))] * 3)
    red, green, blue = colorsys.hls_to_rgb(hue, 0.42, saturation)
    shade = min(1, BRIGHTEST_ON_PAPER / (0.3 * red + 0.59 * green + 0.11 * blue))
    return Color.from_rgb(*(255 * shade * part for part in (red, green, blue)))
