"""Which spell or potion a member that is not in hand thinks worth using. It reads their effects."""

from collections.abc import Iterator
from math import inf

from barrowdeep.content import effects as fx
from barrowdeep.content.characters import Spell
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep_protocol.commands import Cast, Command, Use

_WORTH_OF_HOLDING = 0.3
"""Putting a monster out of the fight for a while, as a share of killing it."""


def square_of(actor: Actor) -> tuple[int, int]:
    y, x = divmod(actor.cell, actor.floor.grid.width)
    return x, y


def _affordable(member: Player) -> list[Spell]:
    """A leader born elsewhere keeps its own spells for its player to cast."""
    if not (member.mana and member.class_.profession):
        return []
    return [
        spell
        for spell in spellbook.readable(member)
        if spell.cost <= member.mana and spellbook.is_castable(member, spell)
    ]


def _healing(effects: fx.Effects) -> float:
    return sum(it.amount.mean() if it.amount else inf for it in effects if isinstance(it, fx.Heal))


def _cures(effects: fx.Effects, patient: Player) -> bool:
    cures = (it for it in effects if isinstance(it, fx.Cure))
    return any(status in patient.statuses for cure in cures for status in cure.statuses)


def aid(band: Band, member: Player) -> Iterator[Command]:
    """The most urgent first."""
    living = [it for it in band.living() if it.present]
    needy = [it for it in living if 2 * it.hp < it.max_hp or it.statuses]
    if not needy and len(living) == len(band.members):
        return
    spells = _affordable(member)
    for patient in sorted(needy, key=lambda it: it.hp / it.max_hp):
        ally, lost = None if patient is member else patient.name, patient.max_hp - patient.hp
        heals = [spell for spell in spells if _healing(spell.effects)]
        if heals and 2 * patient.hp < patient.max_hp:
            best = min(heals, key=lambda spell: abs(_healing(spell.effects) - lost))
            yield Cast(best.id, ally=ally)
        if band.in_battle and 4 * patient.hp < patient.max_hp:
            for item in member.pack.items:
                if member.knowledge.knows_kind(item) and _healing(item.effects):
                    yield Use(item.id, ally=ally)
        yield from (Cast(it.id, ally=ally) for it in spells if _cures(it.effects, patient))
    if len(living) < len(band.members):
        yield from (Cast(it.id) for it in spells if isinstance(it.effects[0], fx.Revive))


def battle_spells(band: Band, member: Player, foes: list[Monster]) -> Iterator[Command]:
    """The one that does most, if that beats the member's own blows. A healer keeps mana back."""
    spells = _affordable(member)
    if any(_healing(spell.effects) for spell in spells):
        spare = member.mana - member.figures.max_mana // 3
        spells = [spell for spell in spells if spell.cost <= spare]
    if not spells:
        return
    if sum(foe.hp for foe in foes) > sum(it.hp for it in band.living()) / 2:
        yield from (Cast(it.id) for it in reversed(spells) if _is_new_boon(member, it.effects))

    def worth(spell: Spell) -> float:
        return _harm(spell.effects, member, foes[0], foes) - spell.cost

    figures, best = member.figures, max(spells, key=worth)
    dice = figures.weapon and figures.weapon.dice
    if worth(best) > figures.blows * ((dice.mean() if dice else 1) + figures.to_dam) / 2:
        yield Cast(best.id, aim=square_of(foes[0]))


def _is_new_boon(member: Player, effects: fx.Effects) -> bool:
    """For the whole band and the whole battle, and not on top of one of the same sort."""
    statuses, first = member.realm.content.statuses, effects[0]
    if not isinstance(first, fx.WholeBand):
        return False
    given = {name for status in member.statuses for name in statuses[status].powers.bonus}
    boons = [statuses[it.status] for it in first.effects if isinstance(it, fx.Afflict)]
    return any(it.until == "battle_ends" and given.isdisjoint(it.powers.bonus) for it in boons)


def _harm(effects: fx.Effects, member: Player, target: Monster, foes: list[Monster]) -> float:
    """About how many hit points' worth the effects would take from the foes."""
    grid, total = member.floor.grid, 0.0
    for effect in effects:
        match effect:
            case fx.Around() | fx.Engulf():
                centre = member if isinstance(effect, fx.Around) else target
                reached = (
                    it for it in foes if grid.distance(centre.cell, it.cell) <= effect.radius
                )
                total += sum(_harm(effect.effects, member, it, foes) for it in reached)
            case fx.Bolt():
                total += _harm(effect.effects, member, target, foes)
            case fx.Resistible():
                odds = 1 - target.kind.magic_resistance / 100
                total += odds * _harm(effect.effects, member, target, foes)
            case fx.Only() if effect.tag in target.kind.tags:
                total += _harm(effect.effects, member, target, foes)
            case fx.Damage() if effect.element not in target.kind.resists:
                total += min(target.hp + 1, effect.amount.mean(member.level))
            case fx.Kill() if not target.must_be_fought:
                total += target.hp + 1
            case fx.Afflict() if "paralysed" not in target.traits:
                status = member.realm.content.statuses[effect.status]
                if "paralysed" in status.powers.traits and status.prevented_by not in target.traits:
                    total += _WORTH_OF_HOLDING * target.level * effect.turns.mean()
    return total
