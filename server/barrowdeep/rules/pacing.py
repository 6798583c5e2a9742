"""How fast a dungeon floor's clock runs: hurried, slowed by danger, or waiting for one player."""

from math import inf

from barrowdeep.rules.floor import Floor, Pace
from barrowdeep.rules.player import Player


def adjust_pace(floor: Floor, now: float) -> float:
    """Call after anything has happened there. Returns when to call again even if nothing does."""
    tuning, first = floor.tuning, floor.players[0]
    pace: Pace = "normal"
    until = inf
    if len(floor.players) == 1 and first.patient:
        pace = "patient"
    elif (
        len(floor.players) == 1
        and first.routine
        and first.routine.hurries
        and not first.sight.threats()
    ):
        pace = "hurried"
    else:
        for player in floor.players:
            if 100 * player.hp < tuning.danger_percent * player.max_hp and _earns_slowdown(
                player, now
            ):
                pace, until = "slowed", min(until, player.slowed_until)
    floor.clock.halt_at = max(floor.clock.now, first.ready_at) if pace == "patient" else None
    if pace != floor.pace:
        floor.pace = pace
        factors = {"normal": 1, "slowed": 1 / tuning.danger_slowdown}
        floor.clock.set_pace(factors.get(pace, tuning.rest_factor))
        for player in floor.players:
            player.notify()
    return until


def _earns_slowdown(player: Player, now: float) -> bool:
    """A few seconds, once a minute, so that staying wounded is no way to slow a floor for good."""
    tuning = player.floor.tuning
    if player.ghost or not player.sight.threats():
        return False
    if now >= player.slowed_until + tuning.danger_rest_seconds:
        player.slowed_until = now + tuning.danger_seconds
    return now < player.slowed_until
