"""Every colour and style, named for what it means."""

from functools import cache

from rich.color import Color, blend_rgb
from rich.style import Style

from barrowdeep_protocol.common import Colour
from barrowdeep_protocol.frames import Feeling, Tone

BACKGROUND = "#080808"
REMEMBERED_FADE = 0.45

COLOURS: dict[Colour, str] = {
    "white": "#eeeeee",
    "grey": "#b2b2b2",
    "dark_grey": "#808080",
    "red": "#e04040",
    "light_red": "#ff8787",
    "orange": "#ff9f30",
    "yellow": "#ffe14d",
    "green": "#38a848",
    "light_green": "#87f070",
    "blue": "#4f78ff",
    "light_blue": "#87c8ff",
    "cyan": "#40d8d0",
    "violet": "#b878ff",
    "pink": "#ff87d7",
    "brown": "#b06c2c",
    "light_brown": "#d7af78",
}

BASE = Style(color="#d0d0d0", bgcolor=BACKGROUND)
PLAIN = Style()
STRONG = Style(color="#ffffff", bold=True)
MUTED = Style(color="#8a8a8a")
BORDER = Style(color="#585858")
HEADING = Style(color="#d7af5f", bold=True)
KEY = Style(color="#ffd75f", bold=True)
GOLD = Style(color="#ffd75f")
GOOD = Style(color="#87d787")
BAD = Style(color="#ff6b6b")
WARNING = Style(color="#ffaf5f")
NOTICE = Style(color="#87c8ff")
CHAT = Style(color="#5fd7d7")
SPEAKER = Style(color="#5fd7d7", bold=True)
SELECTED = Style(bgcolor="#303030")
ALERT = Style(color="#ffffff", bgcolor="#870000", bold=True)
CURSOR = Style(reverse=True)

PLAYER = Style(color="#ffffff", bold=True)
PLAYER_IN_PERIL = Style(color="#ff6b6b", bold=True)
UNAWARE = Style(underline=True, italic=True)
UNIQUE = Style(bold=True)
ALLY = Style(color="#87d787", bold=True, reverse=True)
ALLY_UNSEEN = Style(color="#8a8a8a", italic=True, reverse=True)
GHOST = Style(italic=True)
SITE = Style(bold=True, bgcolor="#4e4e4e")

BAR_EMPTY = Style(color="#eeeeee", bgcolor="#262626")
BAR_HEALTHY = Style(color="#ffffff", bgcolor="#1f7a2c")
BAR_HURT = Style(color="#ffffff", bgcolor="#a06a00")
BAR_PERIL = Style(color="#ffffff", bgcolor="#c01818", bold=True)
BAR_MANA = Style(color="#ffffff", bgcolor="#2850b0")
BAR_ACTIVITY = Style(color="#ffffff", bgcolor="#60409a")

TONES: dict[Tone, Style] = {
    "plain": PLAIN,
    "good": GOOD,
    "bad": BAD,
    "warning": WARNING,
    "notice": NOTICE,
}

FEELINGS: dict[Feeling, Style] = {
    "boring": MUTED,
    "special": NOTICE,
    "challenge": GOLD,
    "somewhat_dangerous": WARNING,
    "danger": BAD,
    "terrifying": BAD + UNIQUE,
}


@cache
def ink(colour: Colour, *, remembered: bool = False) -> Style:
    """The style of a glyph."""
    rgb = Color.parse(COLOURS[colour]).get_truecolor()
    if remembered:
        rgb = blend_rgb(rgb, Color.parse(BACKGROUND).get_truecolor(), REMEMBERED_FADE)
    return Style(color=Color.from_triplet(rgb))
