"""A monster's blows and abilities."""

from barrowdeep.content.dice import Dice, percent
from barrowdeep.content.effects import Breath, DrainExp
from barrowdeep.content.monsters import Ability
from barrowdeep.rules.combat import rolls
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.combat.harm import kill
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player


def is_repelled(monster: Monster, player: Player) -> bool:
    return (
        "protected_from_evil" in player.traits
        and "evil" in monster.kind.tags
        and monster.level <= player.level
    )


def _are_at_grips(monster: Monster, player: Player) -> bool:
    both_here = player.present and monster.present
    return both_here and monster.floor.grid.distance(monster.cell, player.cell) <= 1


def attack(monster: Monster, player: Player) -> None:
    floor, kind = monster.floor, monster.kind
    _engage(monster, player)
    if is_repelled(monster, player):
        floor.show(Fact.REPELLED, monster, player)
        floor.reveal_nature(monster, "tag:evil")
        return
    _provoke(player, monster)
    use = Invocation(floor, monster, kind, monster.level)
    for index, blow in enumerate(kind.blows):
        if not _are_at_grips(monster, player):
            return
        sort = floor.content.attacks[blow.attack]
        if sort.fatal and "invulnerable" not in player.traits:
            floor.show(Fact.BLOW, monster, player, text=blow.verb)
            kill(player, kind)
            return
        defence = player.level if sort.against_level else player.ac
        if not rolls.lands(floor.rng, sort.power + 3 * monster.level, defence):
            floor.show(Fact.MISSED, monster, player)
            continue
        if player.band and player.band.parries(player):
            floor.show(Fact.PARRIED, player, monster)
            continue
        floor.show(Fact.BLOW, monster, player, text=blow.verb)
        if player.sight.sees(monster):
            player.knowledge.notice(kind, f"blow:{index}")
        damage = blow.dice.roll(floor.rng)
        if sort.dice_drain_exp:
            apply_effects((DrainExp(amount=Dice(damage)),), use, player)
        else:
            if sort.armour_softens:
                damage -= max(0, player.ac) * damage // 200
            strike(player, damage, sort.element, monster, kind)
        apply_effects(sort.effects, use, player)
        if player.figures.when_struck and _are_at_grips(monster, player):
            apply_effects(
                player.figures.when_struck, Invocation(floor, player, None, player.level), monster
            )


def use_ability(monster: Monster, player: Player, ability: Ability) -> None:
    floor = monster.floor
    _engage(monster, player)
    if _is_smothered(monster, ability):
        floor.show(Fact.SPELL_SMOTHERED, monster)
        return
    floor.show(Fact.ABILITY, monster, player, text=ability.verb)
    floor.reveal_nature(monster, f"ability:{ability.id}")
    resistance = player.figures.magic_resistance
    if resistance > 0 and _is_spell(ability) and percent(floor.rng, resistance):
        floor.show(Fact.SPELL_RESISTED, player)
        return
    use = Invocation(
        floor, monster, monster.kind, monster.level, aim=player.cell, missile=ability.missile
    )
    apply_effects(ability.effects, use, player)


def _is_spell(ability: Ability) -> bool:
    return not (ability.bodily or isinstance(ability.effects[0], Breath))


def _is_smothered(monster: Monster, ability: Ability) -> bool:
    """An anti-magic field stops only spells."""
    floor = monster.floor
    if not _is_spell(ability):
        return False
    return "silenced" in monster.traits or any(
        (power := player.figures.antimagic) > 0
        and floor.grid.distance(monster.cell, player.cell) <= player.figures.antimagic_radius
        and percent(floor.rng, power)
        for player in floor.players
    )


def _engage(monster: Monster, player: Player) -> None:
    monster.strongest_foe = max(monster.strongest_foe, player.level)
    player.disturb()
    player.lose_calm()


def _provoke(player: Player, monster: Monster) -> None:
    """An idle character strikes back, after a turn in which its player may choose otherwise."""
    if player.band and player is not player.band.in_hand:
        # It has a mind of its own, but the one in hand should not sleep through the fight.
        player.band.in_hand.disturb()
        return
    if not (player.foe or player.queue or player.routine):
        clock = player.floor.clock
        clock.set(player.act_alarm, max(clock.now, player.ready_at) + player.period)
    player.foe = monster
