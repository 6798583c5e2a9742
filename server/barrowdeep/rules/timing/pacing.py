"""How fast a dungeon floor's clock runs: hurried, slowed by danger, or waiting for one player."""

from math import inf

from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor, Pace
from barrowdeep.rules.player import Player

_TURN_BASED_FACTOR = 100


def adjust_pace(floor: Floor, now: float) -> float:
    """Call after anything has happened there. Returns when to call again even if nothing does."""
    players = floor.players
    owner = first = players[0]
    pace: Pace = "normal"
    until, alone = inf, len(players) == 1
    if band := first.band:
        # A leader comes before its companions, and time goes by the member in hand.
        alone, first = band.is_alone(), band.next_to_act()
    if alone and (owner.patient or "turn_based" in floor.laws):
        pace = "patient"
    elif alone and first.routine and first.routine.hurries and not first.sight.threats():
        pace = "hurried"
    else:
        danger = floor.tuning.danger_percent
        for player in players:
            if 100 * player.hp < danger * player.max_hp and _earns_slowdown(player, now):
                pace, until = "slowed", min(until, player.leader.slowed_until)
    if pace == floor.pace == "normal":
        return until
    # The paralysed have no move to wait for.
    waits = pace == "patient" and "paralysed" not in first.traits
    floor.clock.halt_at = max(floor.clock.now, first.ready_at) if waits else None
    floor.clock.set_pace(_factor(pace, first))
    if pace != floor.pace:
        if floor.pace == "patient" and not alone:
            first.tell(Fact.PATIENCE_ENDED)
        floor.pace = pace
        for player in floor.players:
            player.notify()
    return until


def _factor(pace: Pace, first: Player) -> float:
    tuning = first.floor.tuning
    if pace == "slowed":
        return 1 / tuning.danger_slowdown
    if "turn_based" in first.floor.laws:
        # Single commands take no time at all. This is for those that repeat.
        return _TURN_BASED_FACTOR
    # Wounds do not stop repeated shots, so their player needs the time to.
    if pace == "normal" or (first.routine and first.routine.quarry):
        return 1
    return tuning.rest_factor


def _earns_slowdown(player: Player, now: float) -> bool:
    """A few seconds, once a minute, so that staying wounded is no way to slow a floor for good."""
    tuning = player.floor.tuning
    if player.ghost or not player.sight.threats():
        return False
    # One budget for a whole band.
    player = player.leader
    if now >= player.slowed_until + tuning.danger_rest_seconds:
        player.slowed_until = now + tuning.danger_seconds
    return now < player.slowed_until
