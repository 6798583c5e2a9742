"""A move of a friendly monster, which keeps near a player and fights beside them."""

from barrowdeep.content.dice import roll
from barrowdeep.rules.combat import rolls
from barrowdeep.rules.combat.harm import hurt, wake
from barrowdeep.rules.events import Fact
from barrowdeep.rules.monsters import movement
from barrowdeep.rules.monsters.monster import Monster, is_enemy
from barrowdeep.rules.player import Player

_KEEPS_WITHIN = 2


def assist(helper: Monster, player: Player, gap: int) -> None:
    """It leaves sleepers alone, as the player may want to creep by."""
    floor = helper.floor
    beside = map(floor.actors.get, floor.grid.box(helper.cell, 1))
    if foes := [other for other in beside if is_enemy(other) and not other.sleep]:
        foe = foes[roll(floor.rng, len(foes)) - 1]
        _strike(helper, foe)
        # Monsters hunt only players, so this is the one time that a helper is hit.
        if foe.present:
            _strike(foe, helper)
    elif quarry := next((it for it in player.sight.threats() if _is_at_hand(helper, it)), None):
        movement.close_in(helper, quarry.cell)
    elif gap > _KEEPS_WITHIN:
        movement.approach(helper, player)


def _is_at_hand(helper: Monster, foe: Monster) -> bool:
    return helper.floor.grid.distance(helper.cell, foe.cell) <= 2 * _KEEPS_WITHIN


def _strike(attacker: Monster, victim: Monster) -> None:
    floor = attacker.floor
    for blow in attacker.kind.blows:
        attack = floor.content.attacks[blow.attack]
        if not victim.present:
            return
        if attack.fatal or rolls.lands(floor.rng, attack.power + 3 * attacker.level, victim.ac):
            floor.show(Fact.BLOW_BETWEEN, attacker, victim, text=blow.verb)
            damage = victim.hp + 1 if attack.fatal else blow.dice.roll(floor.rng)
            hurt(victim, damage, attacker, attacker.kind)
        else:
            wake(victim)
