"""Turning events and announcements into sentences."""

import re
from collections.abc import Callable
from typing import cast

from barrowdeep.content import grammar
from barrowdeep.content.vocabulary import Law, Stat
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Event, Fact, Reason
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.view.items import full_name, own_name, short_name
from barrowdeep.view.words.laws import LAWS
from barrowdeep.view.words.power_words import tagged
from barrowdeep.view.words.wording import FACTS, FEELINGS, REFUSALS
from barrowdeep.world.death import cause_text
from barrowdeep.world.journal import (
    Announcement,
    ArtifactFound,
    ArtifactUnmade,
    BossSlain,
    CharacterBeaten,
    Honoured,
)
from barrowdeep_protocol.frames import Feeling, Line, Tone

_GRAVE = {Fact.CLICK, Fact.PURSUED}
_VERB = re.compile(r"\[(.*?)\|(.*?)\]")

# For each: the template when the reader is the actor, the one when not, and the tone.
_TEMPLATES: dict[Fact | Reason, tuple[str, str, Tone]] = {
    fact: (_VERB.sub(r"\1", text), _VERB.sub(r"\2", text), tone)
    for tone, texts in FACTS.items()
    for fact, text in texts.items()
}
_TEMPLATES.update({reason: (text, text, "warning") for reason, text in REFUSALS.items()})


class _Blanks:
    """Works out only the blanks that a template has."""

    __slots__ = ("event", "reader")

    def __init__(self, reader: Player, event: Event) -> None:
        self.reader = reader
        self.event = event

    def __getitem__(self, blank: str) -> str:
        if blank.isupper():
            return grammar.capital(self[blank.lower()])
        reader, event = self.reader, self.event
        match blank:
            case "a":
                return _who(reader, event.actor, event.sees_actor)
            case "t":
                return _who(reader, event.target, event.sees_target)
            case "x":
                return _TEXTS[event.fact](reader, event) if event.fact in _TEXTS else event.text
            case "i" | "k" if event.item:
                return (full_name if blank == "i" else short_name)(reader, event.item, event.amount)
            case "y" if event.item:
                return own_name(reader, event.item)
            case "m" | "d":
                return grammar.counted("minute~" if blank == "m" else "day~", event.amount)
            case "s":
                return grammar.STAT_NAMES[cast(Stat, event.text)]
        return str(event.amount)


def _who(reader: Player, actor: Actor | None, seen: bool) -> str:
    if actor is reader:
        return "you"
    if seen and isinstance(actor, Player):
        return actor.name if actor.id == reader.id else actor.public_name
    if seen and isinstance(actor, Monster) and "hallucinating" not in reader.traits:
        return grammar.the(actor.kind)
    return "something"


def _underfoot(reader: Player, event: Event) -> str:
    more = f" and {event.amount} more" if event.amount else ""
    return full_name(reader, event.item) + more if event.item else ""


def _ammo_left(reader: Player, event: Event) -> str:
    name = grammar.singular(event.text) if event.amount == 1 else grammar.plural(event.text)
    return f"{event.amount or 'No'} {name}"


def _ambushers(reader: Player, event: Event) -> str:
    kind = reader.realm.content.monsters.get(event.text)
    if not kind:
        return "something"
    return f"{grammar.some(kind)}{f' and {event.amount - 1} more' * (event.amount > 1)}"


def _sensed(reader: Player, event: Event) -> str:
    sorts = event.text.split()
    return grammar.listed(sorts) if event.amount else f"no {grammar.listed(sorts, 'or')}"


def _sensed_monsters(reader: Player, event: Event) -> str:
    name = "invisible monster~" if event.text == "invisible" else tagged(event.text)
    return grammar.counted(name, event.amount) if event.amount else f"no {grammar.plural(name)}"


_TEXTS: dict[Fact | Reason, Callable[[Player, Event], str]] = {
    Fact.UNDERFOOT: _underfoot,
    Fact.AMBUSHED: _ambushers,
    Fact.LAW: lambda _, event: LAWS[cast(Law, event.text)][1],
    Fact.BURST: lambda _, event: event.text or "power",
    Fact.FEELING: lambda _, event: FEELINGS[cast(Feeling, event.text)],
    Fact.AMMO_LEFT: _ammo_left,
    Fact.SENSED: _sensed,
    Fact.SENSED_MONSTERS: _sensed_monsters,
    Fact.ARRIVED: lambda _, event: (
        f"{event.text}, depth {event.amount}." if event.amount else f"You are in {event.text}."
    ),
}


def line_for(reader: Player, event: Event, template: str = "") -> Line:
    own, others, tone = _TEMPLATES[event.fact]
    template = template or (own if event.actor is reader else others)
    return Line(template.format_map(_Blanks(reader, event)), tone, event.fact in _GRAVE)


def announcement_text(news: Announcement) -> str:
    if isinstance(news, BossSlain):
        return f"{grammar.capital(grammar.the(news.boss))} has fallen to {grammar.listed(news.by)}!"
    if isinstance(news, ArtifactFound):
        return f"{news.by} has found {news.artifact.name}."
    if isinstance(news, ArtifactUnmade):
        return f"{news.by} has unmade {news.artifact.name}!"
    if isinstance(news, Honoured):
        return f"All hail {news.name}, {news.honour}!"
    if isinstance(news, CharacterBeaten):
        return f"{news.name} was beaten by {cause_text(news.cause)}."
    where = f"{news.place.name}, depth {news.depth}" if news.depth else news.place.name
    ending = ", and will not rise again" if news.for_good else ""
    return f"{news.name} was killed by {cause_text(news.cause)} ({where}){ending}."
