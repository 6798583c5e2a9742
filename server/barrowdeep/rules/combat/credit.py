"""Who earns what from a kill."""

from collections import defaultdict

from barrowdeep.rules.events import Fact
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.party import Party
from barrowdeep.rules.player import Player
from barrowdeep.rules.timing.clock import TURN


def shares_of(monster: Monster) -> dict[Player, float]:
    """Each credited player's share of what they would earn alone.

    Strangers and parties divide a kill by the harm each did, so that a last blow steals nothing.
    """
    floor = monster.floor
    sides: defaultdict[Party | Player, list[Player]] = defaultdict(list)
    for player in floor.players:
        if monster.wounds.get(player.id) and player is player.leader and not player.is_spent:
            sides[player.party or player].append(player)
    shares = {}
    for side, fighters in sides.items():
        portion = sum(monster.wounds[player.id] for player in fighters) / sum(
            monster.wounds.values()
        )
        earners = _party_shares(monster, side, fighters) if isinstance(side, Party) else {side: 1.0}
        for player, share in earners.items():
            level = max(it.level for it in player.band.members) if player.band else player.level
            near_enough = level >= monster.strongest_foe - floor.tuning.credit_level_gap
            if near_enough or monster.kind.haunt or player.standing == "winner":
                shares[player] = portion * share
        for player in fighters:
            if player not in shares:
                player.tell(Fact.NO_CREDIT)
    return shares


def _party_shares(monster: Monster, party: Party, fighters: list[Player]) -> dict[Player, float]:
    """All members on the floor thin the shares, even those who earn none."""
    floor, tuning = monster.floor, monster.floor.tuning
    here = [it for it in floor.players if it.id in party.members and it is it.leader]
    average = sum(player.level for player in here) / len(here)
    bonus = tuning.dive_party_bonus if floor.challenge else tuning.party_bonus
    best = max(fighters, key=lambda player: player.level)
    return {
        player: (bonus + 1)
        / (len(here) + bonus)
        * max(player.level - 2, min(player.level + 2, average))
        / average
        for player in here
        if (player in fighters or _takes_part(player, monster))
        and abs(player.level - best.level) <= tuning.party_level_gap
        and (player.standing == "none") == (best.standing == "none")
        and not player.is_spent
    }


def _takes_part(player: Player, monster: Monster) -> bool:
    """Near the kill, and lately wounding something or helping someone: idling earns nothing."""
    floor = monster.floor
    return (
        player.helped_at is not None
        and floor.clock.now - player.helped_at <= floor.tuning.party_active_turns * TURN
        and floor.grid.distance(player.cell, monster.cell) <= floor.tuning.party_radius
    )
