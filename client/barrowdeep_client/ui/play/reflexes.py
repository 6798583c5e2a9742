"""The keys that choose for themselves: heal, escape, shoot, and cast again.

With nothing to use, each says so and does nothing else: a menu would swallow the next key.
"""

from typing import NamedTuple

from barrowdeep_client.state import GameState
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.invoking import invoke
from barrowdeep_protocol.commands import Cast, Fire, Invoke, Use
from barrowdeep_protocol.frames import ActorView

NO_ENEMY = "No enemy is in view."
NO_BOW = "You wield nothing to shoot with."
_CLOUDING = {"blind", "confused"}


class Remedy(NamedTuple):
    command: Invoke
    heals: int
    escapes: int
    fail: int = 0


def enemies(state: GameState) -> list[ActorView]:
    return [actor for actor in state.actors.values() if actor.kind and not actor.ally]


def _remedies(state: GameState) -> list[Remedy]:
    """What could be used this moment."""
    conditions = state.status.conditions if state.status else []
    can_read = _CLOUDING.isdisjoint(condition.label.casefold() for condition in conditions)
    items = [
        Remedy(Use(item.id), item.heals, item.escapes)
        for item in state.items.values()
        if item.verb and item.ready and not item.needs and (can_read or item.verb != "read")
        if item.worn or not item.fits
    ]
    return items + [
        Remedy(Cast(spell.id), spell.heals, spell.escapes, spell.fail)
        for spell in state.spells
        if can_read and spell.state == "known" and spell.mana <= state.vitals.mana
        if not spell.needs
    ]


def heal(ui: Ui) -> None:
    lost = ui.state.vitals.max_hp - ui.state.vitals.hp
    cures = [remedy for remedy in _remedies(ui.state) if remedy.heals > 0]
    if not cures:
        ui.log.add("You have nothing to heal with just now.", "warning")
    elif lost <= 0:
        ui.log.add("You are unhurt.", "notice")
    elif enough := [cure for cure in cures if cure.heals >= lost]:
        ui.act(min(enough, key=lambda cure: (cure.heals, cure.fail)).command)
    else:
        ui.act(max(cures, key=lambda cure: (cure.heals, -cure.fail)).command)


def escape(ui: Ui) -> None:
    if ways := [remedy for remedy in _remedies(ui.state) if remedy.escapes > 0]:
        ui.act(max(ways, key=lambda way: (way.escapes, -way.fail)).command)
    else:
        ui.log.add("You have nothing to escape with just now.", "warning")


def shoot(ui: Ui) -> None:
    state = ui.state
    if not state.has_bow:
        ui.log.add(NO_BOW, "notice")
    elif not any(item.ammo for item in state.items.values()):
        ui.log.add("You have no ammunition left.", "warning")
    elif not enemies(state):
        ui.log.add(NO_ENEMY, "notice")
    else:
        ui.act(Fire(till_kill=ui.habits.till_kill))


def cast_again(ui: Ui) -> None:
    if ui.last_spell is None:
        ui.log.add(f"You have cast nothing yet: {key_for('cast')} chooses a spell.", "notice")
    else:
        cast_quickly(ui, ui.last_spell)


def cast_quickly(ui: Ui, spell_id: str) -> None:
    """At the nearest enemy, if it is aimed; and never without the mana."""
    state = ui.state
    spell = next((s for s in state.spells if s.id == spell_id and s.state == "known"), None)
    if spell is None:
        ui.log.add("You no longer have that spell to hand.", "warning")
    elif spell.mana > state.vitals.mana:
        ui.log.add(f"You have too little mana for {spell.name}.", "warning")
    elif spell.needs == "aim" and not enemies(state):
        ui.log.add(NO_ENEMY, "notice")
    elif spell.needs == "aim":
        ui.last_spell = spell.id
        ui.act(Cast(spell.id, till_kill=ui.habits.till_kill))
    else:
        ui.last_spell = spell.id
        invoke(ui, spell.name, Cast(spell.id), spell.needs)
