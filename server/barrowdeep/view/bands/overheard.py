"""What the player is told of the members that are not in hand."""

import re
from dataclasses import replace
from functools import cache

from barrowdeep.content.catalogue import Content
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.events import Event, Fact
from barrowdeep.rules.player import Player
from barrowdeep.view.words.lines import line_for
from barrowdeep_protocol.frames import Line

F = Fact
# {m} is the member; the other blanks are as in `wording`.
_OF_ANOTHER = {
    F.CRITICAL: "{m} strikes {t} a telling blow!",
    F.SNEAK_ATTACK: "{m} catches {t} unawares!",
    F.KILLED: "{m} has slain {a}.",
    F.MISSILE_HIT: "{m} hits {t} with {k}.",
    F.MISSILE_MISSED: "{m} misses {t} with {k}.",
    F.CAST: "{m} casts {x}.",
    F.SPELL_FAILED: "{m} fails to cast {x}.",
    F.USED: "{m} uses {k}.",
    F.USED_ON: "{m} uses {k} on {a}.",
    F.SAVED: "{m} resists.",
    F.GOLD_FOUND: "{m} finds {n} gold.",
    F.FOUND: "{m} finds {x}.",
    F.TRAPPED: "{m} sets off a trap!",
    F.EXP_DRAINED: "{m}'s life ebbs away.",
    F.ITEM_DESTROYED: "{m} has {k} ruined!",
    F.REPELLED: "{A} recoils from {m}.",
    F.SPOTS: "{A} spots {m}!",
    F.TREASURE_FOUND: "{m} finds {k}!",
    F.PICKED_UP: "{m} picks up {i}.",
    F.LOCK_PICKED: "{m} picks the lock.",
    F.FLOATED: "{m} drifts gently down.",
    F.JOSTLED: "Something unseen jostles {m}.",
    F.STAT_DRAINED: "{m}'s {s} ebbs.",
    F.STAT_SUSTAINED: "{m}'s {s} wavers, but holds.",
    F.STAT_RESTORED: "{m}'s {s} returns.",
    F.STAT_GAINED: "{m}'s {s} grows.",
    F.EXP_RESTORED: "{m}'s lost memories return.",
    F.LIFE_HELD: "{m} keeps hold of life.",
    F.MANA_DRAINED: "Power is drawn from {m}'s mind.",
    F.MANA_RESTORED: "{m}'s mind fills with power.",
    F.THEFT_FOILED: "{m} foils a thief.",
    F.GOLD_STOLEN: "{n} gold is stolen from {m}!",
    F.ITEM_STOLEN: "{K} is stolen from {m}!",
    F.CORRODED: "Acid eats into {k} of {m}'s.",
    F.DISENCHANTED: "Some of the virtue leaves {k} of {m}'s.",
    F.CHARGES_DRAINED: "The power drains out of {k} of {m}'s.",
    F.CURSED: "A shadow settles on {k} of {m}'s.",
    F.ITEM_READY: "{m} can use {k} again.",
    F.LIGHT_LOW: "{m}'s light is burning low.",
    F.LIGHT_DIMS: "{m}'s light shrinks.",
    F.LIGHT_OUT: "{m}'s light goes out!",
    F.ARTIFACT_LOST: "{x} passes out of {m}'s keeping.",
    F.LEVEL_GAINED: "{m} reaches level {n}!",
    F.LEVEL_LOST: "{m} falls to level {n}.",
}
_UNSAID = {F.UNDERFOOT, F.DANGER_SENSED, F.MISSILE_FELL, F.SWAPPED, F.NOTHING_HAPPENS, F.DISTURBED}
_SECOND_PERSON = re.compile(r"\byour?\b", re.IGNORECASE)
_MISSES = {F.MISSED, F.MISSILE_MISSED}


@cache
def _said_of_oneself(content: Content) -> set[str]:
    return {text for status in content.statuses.values() for text in (status.begins, status.ends)}


def band_lines(band: Band, events: list[Event]) -> list[Line]:
    slain = {event.actor for event in events if event.fact is F.KILLED}
    return [
        line
        for event in events
        if not (event.fact is F.DIES and event.actor in slain)
        and (line := _line(band, event))
        and line.text
    ]


def _line(band: Band, event: Event) -> Line | None:
    reader, fact = band.in_hand, event.fact
    member = event.told_to if isinstance(event.told_to, Player) else band.leader
    if fact in (F.AIDED, F.SWAPPED) and {event.actor, event.target} <= {*band.members}:
        return None
    # Members know each other in the dark, and round a corner.
    if (event.actor in band.members and not event.sees_actor) or (
        event.target in band.members and not event.sees_target
    ):
        event = replace(
            event,
            sees_actor=event.sees_actor or event.actor in band.members,
            sees_target=event.sees_target or event.target in band.members,
        )
    if fact is F.TOLD and (quest := band.continent.quest) and event.text == quest.thanks:
        return Line(event.text, "good", grave=True)
    if member is reader:
        return line_for(reader, event)
    # Five fighters' misses would drown the rest, unless the player is giving each its orders.
    if fact in _UNSAID or (fact in _MISSES and not band.takes_turns):
        return None
    if fact is F.TOLD and event.text in _said_of_oneself(reader.realm.content):
        return None
    if isinstance(fact, Fact) and (template := _OF_ANOTHER.get(fact)):
        return line_for(reader, event, template.replace("{m}", member.name))
    line = line_for(reader, event)
    is_about_it = event.actor is member or _SECOND_PERSON.search(line.text)
    if member is not band.leader and is_about_it and member.name not in line.text:
        line.text = f"{member.name}: {line.text}"
    return line
