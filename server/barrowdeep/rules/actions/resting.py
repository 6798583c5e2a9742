"""Waiting, resting, binding wounds and studying."""

from barrowdeep.rules.bands.band import require_rest
from barrowdeep.rules.bands.wilds import make_camp, require_need_of_rest
from barrowdeep.rules.characters.upkeep import fountain_factor, has_mending_to_do
from barrowdeep.rules.commands import keep_doing, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items.identifying import identify, unknown_items
from barrowdeep.rules.monsters.monster import is_enemy
from barrowdeep.rules.player import Player
from barrowdeep_protocol.commands import Bind, Cancel, Patient, Rest, Study, Wait


@performs(Wait)
def wait(player: Player, command: Wait) -> float:
    return 1


@performs(Cancel, timeless=True)
def cancel(player: Player, command: Cancel) -> float:
    player.queue.clear()
    player.foe = None
    player.stop()
    return 0


@performs(Patient, timeless=True)
def patient(player: Player, command: Patient) -> float:
    player.patient = command.on
    player.refresh()
    return 0


@performs(Rest)
def rest(player: Player, command: Rest) -> float:
    if band := player.band:
        if not player.floor.depth:
            return make_camp(band)
        require_need_of_rest(require_rest(player))
        keep_doing(player, command, hurries=True)
        return 1
    statuses = player.floor.content.statuses
    ails = any(not statuses[status].good or statuses[status].on_end for status in player.statuses)
    if not (ails or has_mending_to_do(player)):
        raise RefusedError(Reason.UNHURT)
    keep_doing(player, command, hurries=True)
    return 1


def _is_jostled(player: Player) -> bool:
    """A monster in sight is a refusal. An unseen one costs the turn, or this would detect it."""
    floor = player.floor
    around = map(floor.actors.get, floor.grid.box(player.cell, 1))
    monsters = [other for other in around if is_enemy(other)]
    if any(map(player.sight.sees, monsters)):
        raise RefusedError(Reason.ENEMY_NEAR)
    if monsters:
        player.tell(Fact.JOSTLED)
        player.disturb()
    return bool(monsters)


@performs(Bind)
def bind(player: Player, command: Bind) -> float:
    tuning = player.floor.tuning
    if player.hp >= player.max_hp:
        raise RefusedError(Reason.UNHURT)
    if _is_jostled(player):
        return 1
    if not command.once:
        keep_doing(player, command, hurries=True)
    player.bind_meter += fountain_factor(player)
    if player.bind_meter >= tuning.bind_steps:
        player.bind_meter = 0
        player.heal(max(2, player.max_hp * tuning.bind_percent // 100))
        player.tell(Fact.WOUNDS_BOUND)
    return 1


@performs(Study)
def study(player: Player, command: Study) -> float:
    if not (unknown := unknown_items(player)):
        raise RefusedError(Reason.NOTHING_TO_IDENTIFY)
    if _is_jostled(player):
        return 1
    if not command.once:
        keep_doing(player, command, hurries=True)
    player.study_meter += 1
    if player.study_meter >= player.floor.tuning.study_steps:
        player.study_meter = 0
        player.tell(
            Fact.IDENTIFIED, item=identify(player, player.floor.rng.choice(unknown), player.pack)
        )
        player.disturb()
    return 1
