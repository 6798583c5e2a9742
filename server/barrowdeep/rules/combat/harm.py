"""Losing hit points, and what comes of a kill."""

from barrowdeep.content.dice import percent
from barrowdeep.grid.grid import SIGHT
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.characters.experience import earn_by_deed
from barrowdeep.rules.combat.credit import shares_of
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import loot
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath, Cause

_DEFLECTED_PERCENT = 40


def wake(monster: Monster) -> None:
    if monster.sleep:
        monster.sleep = 0
        monster.floor.looks_changed(monster)
    monster.floor.rouse(monster)


def hurt(victim: Actor, amount: int, by: Actor | None, cause: Cause) -> None:
    if not victim.present or "invulnerable" in victim.traits:
        return
    if isinstance(victim, Player):
        # Whatever the effect, one player's doing never wounds another.
        if amount > 0 and (by is victim or not isinstance(by, Player)):
            _hurt_player(victim, amount, cause)
    elif isinstance(victim, Monster):
        _hurt_monster(victim, max(0, amount), by)


def sap(player: Player, amount: int) -> None:
    """A loss so slight and steady that it interrupts nothing. It must leave the player alive."""
    if "invulnerable" not in player.traits:
        player.hp -= amount
        player.floor.looks_changed(player)
        player.start_recovering()


def _hurt_player(player: Player, amount: int, cause: Cause) -> None:
    if "peaceful" in player.floor.laws:
        return
    if "sheltered" in player.traits:
        amount = 0 if percent(player.floor.rng, _DEFLECTED_PERCENT) else amount // 2
    player.hp -= amount
    player.disturb()
    player.floor.looks_changed(player)
    if player.hp < 0 or (player.hp == 0 and "death_at_zero" in player.floor.laws):
        kill(player, cause)
    else:
        player.start_recovering()


def kill(player: Player, cause: Cause) -> None:
    player.hp = min(0, player.hp)
    player.floor.depart(player, ByDeath(cause))


def _hurt_monster(monster: Monster, amount: int, by: Actor | None) -> None:
    if isinstance(by, Player):
        if by.band and not by.band.can_harm(monster.kind):
            by.tell(Fact.PROOF_AGAINST, monster)
            amount = 0
        monster.wounds[by.id] = monster.wounds.get(by.id, 0) + min(amount, monster.hp + 1)
        monster.strongest_foe = max(monster.strongest_foe, by.level)
        by.leader.helped_at = monster.floor.clock.now
    monster.hp -= amount
    monster.notice = SIGHT
    if monster.hp < 0:
        _slay(monster, by)
    else:
        wake(monster)
        monster.floor.looks_changed(monster)


def _slay(monster: Monster, by: Actor | None) -> None:
    floor, kind = monster.floor, monster.kind
    for player in floor.players:
        if player is by:
            player.tell(Fact.KILLED, monster)
        elif player.sight.sees(monster):
            player.tell(Fact.DIES, monster)
    shares = shares_of(monster)
    credited = list(shares)
    banish(monster)
    if credited or not kind.unique:
        loot.place_kill_loot(floor, monster.cell, kind, credited)
    worth = kind.exp * kind.level * floor.exp_percent / 100
    for player in credited:
        player.knowledge.count_kill(kind)
        if player.band:
            player.band.share_out(worth * shares[player], monster.strongest_foe)
        else:
            earn_by_deed(player, worth / player.level * shares[player])
    if "battlefield" in floor.laws and not floor.monsters and floor.players:
        floor.players[0].tell(Fact.FIELD_WON)
    if kind.unique or kind.legacy:
        floor.realm.notable_slain(monster, credited)


def banish(monster: Monster) -> None:
    """Takes a monster out of the world. What it carried stays behind."""
    loot.spill(monster.pack, monster.floor, monster.cell)
    monster.floor.remove(monster)
