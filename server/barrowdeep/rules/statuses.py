"""Ailments and boons: gaining them, losing them and running them down."""

from barrowdeep.content.characters import Status
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Fact
from barrowdeep.rules.player import Player

_LONGEST = 10_000


def _is_warded(actor: Actor, status_id: str) -> bool:
    """Whether a player's defence against an element also keeps off the ailment of that name."""
    if not isinstance(actor, Player):
        return False
    roles, figures = actor.floor.tuning.roles, actor.figures
    if status_id == roles.confusion:
        return figures.withstands("confusion")
    return status_id == roles.poison and "poison" in figures.immune


def afflict(actor: Actor, status_id: str, turns: int) -> bool:
    """Says whether the status began or, for one that toggles, ended."""
    content = actor.floor.content
    status = content.statuses[status_id]
    beyond_harm = _is_untouchable(actor) and not status.good
    if status.prevented_by in actor.traits or beyond_harm or _is_warded(actor, status_id):
        actor.floor.show(Fact.UNAFFECTED, actor)
        return False
    if status_id in actor.statuses:
        if status.toggles:
            return cure(actor, status_id)
        if status.lengthens:
            actor.statuses[status_id] = min(_LONGEST, actor.statuses[status_id] + turns)
            actor.floor.looks_changed(actor)
        return False
    actor.statuses[status_id] = max(1, turns)
    if isinstance(actor, Player):
        actor.tell(Fact.TOLD, text=status.begins)
        actor.disturb()
    else:
        actor.floor.show(Fact.AFFLICTED, actor, text=status.label.lower())
    actor.hp += status.powers.steady("max_hp") * isinstance(actor, Player)
    if "vigorous" in status.powers.traits and isinstance(actor, Player):
        actor.hp *= 2
    actor.refresh()
    for other in list(actor.statuses):
        if content.statuses[other].prevented_by in status.powers.traits:
            cure(actor, other)
    return True


def _is_untouchable(actor: Actor) -> bool:
    return "martyr" in actor.traits or (isinstance(actor, Player) and actor.ghost)


def cure(actor: Actor, status_id: str) -> bool:
    if actor.statuses.pop(status_id, None) is None:
        return False
    if isinstance(actor, Player):
        actor.tell(Fact.TOLD, text=actor.realm.content.statuses[status_id].ends)
    actor.refresh()
    return True


def run_down(actor: Actor) -> list[Status]:
    """One turn passes. Returns the statuses that ran out."""
    ended = []
    for status_id, turns in list(actor.statuses.items()):
        if actor.floor.content.statuses[status_id].until == "cured":
            continue
        if turns > 1:
            actor.statuses[status_id] = turns - 1
        else:
            cure(actor, status_id)
            ended.append(actor.floor.content.statuses[status_id])
    return ended
