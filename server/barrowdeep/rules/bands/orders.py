"""The player's orders to a band, and which member carries out each ordinary command."""

from dataclasses import replace

from barrowdeep.rules.bands.band import Band, band_of, member_numbered, require_rest
from barrowdeep.rules.bands.companion import is_dead, number_of
from barrowdeep.rules.characters.figures import derive
from barrowdeep.rules.combat.blows import melee
from barrowdeep.rules.commands import beside, performs
from barrowdeep.rules.events import Reason, RefusedError
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep_protocol import social
from barrowdeep_protocol.bands import (
    BandCommand,
    Direct,
    Parry,
    Punch,
    Reorder,
    SetFormation,
    SetStance,
    TakeTurns,
)
from barrowdeep_protocol.commands import (
    Cancel,
    Command,
    Explore,
    GoTo,
    Patient,
    Rest,
    Run,
    TakeStairs,
    Travel,
    Wait,
    Walk,
)

_FOR_THE_LEADER = (BandCommand, Patient)
_AS_ONE = (Walk, Run, GoTo, Explore, TakeStairs, Travel, Rest, Wait, Cancel)


def doer_of(band: Band, command: Command) -> Player:
    band.keep_together()
    leader = band.leader
    if type(command).__module__ == social.__name__:
        # Other players deal with the character itself, so its own pack must be the one on show.
        band.hand_back()
        return leader
    if isinstance(command, _FOR_THE_LEADER):
        return leader
    return band.head if isinstance(command, _AS_ONE) else band.in_hand


@performs(Direct, timeless=True)
def direct(player: Player, command: Direct) -> float:
    band = band_of(player)
    member = member_numbered(band.members, command.member)
    if is_dead(member) or not member.present:
        raise RefusedError(Reason.DEAD, member.name)
    band.take_in_hand(member)
    return 0


@performs(SetStance, timeless=True)
def set_stance(player: Player, command: SetStance) -> float:
    band = band_of(player)
    band.stances[number_of(member_numbered(band.members, command.member))] = command.stance
    return 0


@performs(SetFormation, timeless=True)
def set_formation(player: Player, command: SetFormation) -> float:
    band = require_rest(player)
    if command.formation not in band.continent.formations:
        raise RefusedError(Reason.NO_CHOICE)
    band.formation = command.formation
    return 0


@performs(Reorder, timeless=True)
def reorder(player: Player, command: Reorder) -> float:
    band = require_rest(player)
    member = member_numbered(band.members, command.member)
    band.members.remove(member)
    band.members.insert(command.position, member)
    return 0


@performs(TakeTurns, timeless=True)
def take_turns(player: Player, command: TakeTurns) -> float:
    band = band_of(player)
    band.takes_turns = command.on
    if command.on:
        player.patient = True
        player.refresh()
    else:
        band.hand_back()
    return 0


@performs(Parry)
def parry(player: Player, command: Parry) -> float:
    band_of(player).parrying[player] = player.floor.clock.now + player.period
    return 1


@performs(Punch)
def punch(player: Player, command: Punch) -> float:
    band_of(player)
    monster = player.floor.actors.get(beside(player, command.direction))
    if not isinstance(monster, Monster) or not player.sight.sees(monster):
        raise RefusedError(Reason.NO_TARGET)
    unarmed = tuple(
        replace(it, worn=None) if it.worn == "weapon" else it for it in player.pack.items
    )
    melee(player, monster, derive(player, unarmed))
    return 1
