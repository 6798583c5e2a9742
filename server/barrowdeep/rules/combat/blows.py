"""A player's blows and shots."""

from barrowdeep.content.dice import roll
from barrowdeep.rules.characters.figures import Figures
from barrowdeep.rules.combat import rolls
from barrowdeep.rules.combat.harm import hurt, wake
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.statuses import afflict, cure

_DAMAGE_WITHOUT_DICE = 1


def melee(player: Player, monster: Monster, figures: Figures | None = None) -> None:
    if "afraid" in player.traits:
        raise RefusedError(Reason.AFRAID)
    floor, figures = player.floor, figures or player.figures
    weapon = figures.weapon
    to_hit = figures.to_hit + figures.weapon_to_hit
    to_dam = figures.to_dam + (weapon.bonus.get("to_dam", 0) if weapon else 0)
    growth = player.level * player.class_.growth.melee
    for _ in range(figures.blows):
        # Only the first blow can find it unaware.
        sneak = monster.sleep > 0
        if not connects(player, monster, figures.melee, to_hit, growth):
            floor.show(Fact.MISSED, player, monster)
            continue
        damage, was_critical = damage_of(player, monster, weapon, 1, to_hit, growth, sneak)
        fact = Fact.SNEAK_ATTACK if sneak else Fact.CRITICAL if was_critical else Fact.HIT
        floor.show(fact, player, monster)
        hurt(monster, damage + to_dam, player, None)
        if figures.on_hit:
            apply_effects(figures.on_hit, Invocation(floor, player, None, player.level), monster)
        if (
            not (monster.present and player.present)
            or floor.grid.distance(player.cell, monster.cell) > 1
        ):
            break
        if "confusing_touch" in player.traits:
            _confuse_by_touch(player, monster)


def connects(player: Player, monster: Monster, skill: int, to_hit: int, growth: int) -> bool:
    """Hit or miss, an attack wakes its target and undoes any binding of wounds."""
    floor = player.floor
    if monster.sleep:
        to_hit += floor.tuning.sneak_to_hit
    player.bind_meter = 0
    wake(monster)
    power = rolls.attack_power(skill, to_hit, growth, player.sight.sees(monster))
    return rolls.lands(floor.rng, power, monster.ac)


def damage_of(
    player: Player,
    monster: Monster,
    item: Item | None,
    times: int,
    to_hit: int,
    growth: int,
    sneak: bool,
) -> tuple[int, bool]:
    """Dice, then slay, then critical; the caller adds bonuses. Also says if it was critical."""
    floor = player.floor
    dice = item.dice if item else None
    damage = (dice.roll(floor.rng) if dice else _DAMAGE_WITHOUT_DICE) * times
    if item and (slay := rolls.slay_against(item.powers, monster.kind)):
        floor.reveal_nature(
            monster, f"tag:{slay.tag}" if slay.tag else f"vulnerable:{slay.element}"
        )
        damage = int(damage * slay.times)
    if sneak:
        damage *= floor.tuning.sneak_damage_times
    critical = rolls.critical(floor.rng, damage, item.weight if item else 0, to_hit, growth)
    return critical or damage, critical is not None


def _confuse_by_touch(player: Player, monster: Monster) -> None:
    floor = player.floor
    for status_id in list(player.statuses):
        if "confusing_touch" in floor.content.statuses[status_id].powers.traits:
            cure(player, status_id)
    if roll(floor.rng, 40) < monster.level:
        floor.show(Fact.UNAFFECTED, monster)
    else:
        afflict(monster, floor.tuning.roles.confusion, 2 + roll(floor.rng, 16))
