"""One move of a member that is not in hand. It gives itself the commands a player would."""

from collections.abc import Iterable
from contextlib import suppress

from barrowdeep.rules.bands import footwork
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.bands.judgement import aid, battle_spells, square_of
from barrowdeep.rules.combat.blows import melee
from barrowdeep.rules.commands import HANDLERS
from barrowdeep.rules.events import RefusedError
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.space import flight
from barrowdeep_protocol.bands import Parry
from barrowdeep_protocol.commands import Command, Fire

_BOLD_REACH = 8
"""How far from the head of the band a bold member goes after an enemy."""


def think(band: Band, member: Player) -> None:
    clock = member.floor.clock
    # Booked first, so that a move that goes wrong is not its last.
    clock.set(member.act_alarm, clock.now + member.period)
    fighting = band.review_battle()
    if member is band.in_hand or "paralysed" in member.traits:
        return
    if band.awaits_orders() and not member.ghost:
        return
    if fighting:
        member.lose_calm()
    if turns := _move(band, member, band.foes_of(member) if fighting else []):
        member.ready_at = clock.now + max(1, int(turns * member.period))
        if member.present:
            clock.set(member.act_alarm, member.ready_at)
        member.touch()


def _move(band: Band, member: Player, foes: list[Monster]) -> float:
    if member.ghost:
        return footwork.keep_place(band, member)
    if turns := _first_that_works(member, aid(band, member)):
        return turns
    if not foes:
        hurries = band.in_battle and band.stance_of(member) == "bold"
        return (hurries and _join_in(band, member)) or footwork.keep_place(band, member)
    return _fight(band, member, foes)


def _first_that_works(member: Player, commands: Iterable[Command]) -> float:
    for command in commands:
        with suppress(RefusedError):
            return HANDLERS[type(command)](member, command)
    return 0


def _fight(band: Band, member: Player, foes: list[Monster]) -> float:
    grid, stance = member.floor.grid, band.stance_of(member)
    foes.sort(key=lambda foe: (grid.distance(member.cell, foe.cell), foe.hp))
    at_grips = grid.distance(member.cell, foes[0].cell) == 1
    if stance == "passive" or "afraid" in member.traits:
        return (
            _first_that_works(member, [Parry()]) if at_grips else footwork.keep_place(band, member)
        )
    in_line = [foe for foe in foes if flight.reaches(member.floor, member.cell, foe.cell)]
    if in_line and (turns := _first_that_works(member, battle_spells(band, member, in_line))):
        return turns
    if at_grips:
        if 4 * member.hp < member.max_hp and stance == "guarded":
            return _first_that_works(member, [Parry()])
        melee(member, foes[0])
        return 1
    if stance == "bold" and (turns := _close_with(band, member, foes[0])):
        return turns
    shots = [Fire(aim=square_of(foe)) for foe in in_line[:1]]
    return _first_that_works(member, shots) or footwork.keep_place(band, member)


def _close_with(band: Band, member: Player, foe: Monster) -> float:
    if member.floor.grid.distance(band.head.cell, foe.cell) > _BOLD_REACH:
        return 0
    return footwork.approach(member, foe.cell)


def _join_in(band: Band, member: Player) -> float:
    """Goes to the help of whoever can see the enemy."""
    seen = (foe for other in band.living() if other.present for foe in band.foes_of(other))
    foe = next(seen, None)
    return _close_with(band, member, foe) if foe else 0
