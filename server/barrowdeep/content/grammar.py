"""Small pieces of English."""

import re
from collections.abc import Iterable

from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.vocabulary import Stat

STAT_NAMES: dict[Stat, str] = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "chr": "charisma",
}
VERY_FAST = 3
"""The greatest speed that has a name."""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def singular(name: str) -> str:
    return name.replace("~", "")


def plural(name: str) -> str:
    """~ marks the word that takes the ending."""
    name = name.replace("taff~", "taves").replace("nife~", "nives").replace("oaf~", "oaves")
    name = re.sub(r"(?<=[^aeiou])y~", "ies", name)
    return re.sub(r"(ch|sh|s|x)~", r"\1es", name).replace("~", "s")


def numbered(name: str, count: int) -> str:
    return f"{count} {singular(name) if count == 1 else plural(name)}"


def counted(name: str, count: int) -> str:
    return with_article(singular(name)) if count == 1 else numbered(name, count)


def listed(parts: Iterable[str], joint: str = "and") -> str:
    *rest, last = [*parts] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def clauses(phrases: Iterable[str]) -> str:
    """Like `listed`, with heavier stops where the phrases hold lists of their own."""
    *rest, last = [*phrases] or [""]
    bare = [re.sub(r" \(.*?\)", "", phrase) for phrase in (*rest, last)]
    if not rest or not any(re.search(r", | and ", phrase) for phrase in bare):
        return listed((*rest, last))
    stop = "; " if any(", " in phrase for phrase in bare[:-1]) and len(rest) > 1 else ", "
    return f"{stop.join(rest)}{stop}and {last}"


def said_of_you(phrase: str) -> str:
    """Turns "sees in the dark" into "you see in the dark"."""
    verb, _, rest = phrase.partition(" ")
    verb = {"is": "are", "has": "have"}.get(verb) or re.sub(r"(?<=ss|sh)es$|s$", "", verb)
    return f"you {verb} {rest}".rstrip()


def the(kind: MonsterKind) -> str:
    return kind.name if kind.unique else f"the {kind.name}"


def some(kind: MonsterKind) -> str:
    return kind.name if kind.unique else with_article(kind.name)


def stat_text(value: int) -> str:
    return str(value) if value <= 18 else f"18/{value - 18:02}"


def speed_text(speed: int) -> str:
    return ("Very Slow", "Slow", "Normal", "Fast", "Very Fast")[max(0, min(VERY_FAST, speed) + 1)]


def pounds(tenths: int) -> str:
    return f"{tenths / 10:g} lb"
