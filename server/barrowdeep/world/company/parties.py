"""Founding, joining and leaving parties. They last while their members are away."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.party import Fellow, Party
from barrowdeep.rules.player import Player
from barrowdeep.world.company.manners import (
    propose,
    require_same_economy,
    someone_else,
    take_proposal,
    world_of,
)
from barrowdeep_protocol.social import Invite, JoinParty, Kick, LeaveParty, NameParty
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.world.world import World


def members_in_play(world: World, party: Party) -> list[Player]:
    members = (world.characters.get(member) for member in party.members)
    return [member for member in members if member and member.present]


def _announce(world: World, party: Party, fact: Fact, text: str) -> None:
    world.journal.parties.add(party.leader)
    for member in members_in_play(world, party):
        member.tell(fact, text=text)


def _require_room(player: Player) -> None:
    if player.party and len(player.party.members) >= player.floor.tuning.party_size:
        raise RefusedError(Reason.PARTY_FULL)


@performs(Invite, timeless=True)
def invite(player: Player, command: Invite) -> float:
    other = someone_else(player, command.character)
    require_same_economy(player, other)
    _require_room(player)
    if other.party:
        raise RefusedError(Reason.HAS_PARTY)
    propose(player, other, "party")
    return 0


@performs(JoinParty, timeless=True)
def join_party(player: Player, command: JoinParty) -> float:
    world, host = world_of(player), someone_else(player, command.character)
    if player.party:
        raise RefusedError(Reason.HAS_PARTY)
    _require_room(host)
    if not take_proposal(player, host, "party"):
        raise RefusedError(Reason.NOT_ASKED)
    party = host.party or Party(host.id, f"{host.name}'s party", {})
    for member in (host, player):
        party.members[member.id] = Fellow(member.name, member.level)
        world.parties[member.id] = party
    _announce(world, party, Fact.JOINED, player.name)
    return 0


def part_company(world: World, character_id: int) -> None:
    if not (party := world.parties.get(character_id)):
        return
    ends = character_id == party.leader or len(party.members) == 2
    _announce(
        world, party, Fact.PARTY_ENDED if ends else Fact.PARTED, party.members[character_id].name
    )
    for member in list(party.members) if ends else [character_id]:
        del party.members[member], world.parties[member]


def note_absence(world: World, player: Player) -> None:
    if party := player.party:
        party.members[player.id].level = player.level
        for member in members_in_play(world, party):
            member.notify()


@performs(LeaveParty, timeless=True)
def leave_party(player: Player, command: LeaveParty) -> float:
    if not player.party:
        raise RefusedError(Reason.NO_PARTY)
    part_company(world_of(player), player.id)
    return 0


def _led_by(player: Player) -> Party:
    if not player.party or player.party.leader != player.id:
        raise RefusedError(Reason.NOT_LEADER)
    return player.party


@performs(Kick, timeless=True)
def kick(player: Player, command: Kick) -> float:
    for member, fellow in _led_by(player).members.items():
        if fellow.name.lower() == command.character.lower() and member != player.id:
            part_company(world_of(player), member)
            return 0
    raise RefusedError(Reason.NOBODY)


@performs(NameParty, timeless=True)
def name_party(player: Player, command: NameParty) -> float:
    party = _led_by(player)
    party.name = printable(command.name).strip() or party.name
    world = world_of(player)
    world.journal.parties.add(party.leader)
    for member in members_in_play(world, party):
        member.notify()
    return 0
