"""Effects that serve a band, and the magic that monsters can resist."""

from dataclasses import replace

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import percent
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.bands.charting import UnchartedSight
from barrowdeep.rules.bands.companion import is_dead
from barrowdeep.rules.combat.harm import hurt, wake
from barrowdeep.rules.effects.body import shrugs_off
from barrowdeep.rules.effects.carriers import course, foes_on
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, apply_effects, handles
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.space import flight

_TAMPER_RADIUS = 3


@handles(fx.WholeBand, Player)
def whole_band(effect: fx.WholeBand, use: Invocation, player: Player) -> bool:
    members = player.band.living() if player.band else [player]
    noticed = [apply_effects(effect.effects, use, member) for member in members]
    return any(noticed)


def _first_dead(player: Player) -> Player | None:
    """The leader before anyone."""
    members = (player.leader, *player.band.members) if player.band else ()
    return next(filter(is_dead, members), None)


def _check_dead(effect: fx.Revive, use: Invocation, player: Player) -> None:
    if not _first_dead(player):
        raise RefusedError(Reason.NOBODY_DEAD)


@handles(fx.Revive, Player, _check_dead)
def revive(effect: fx.Revive, use: Invocation, player: Player) -> bool:
    if player.band and (dead := _first_dead(player)):
        player.band.raise_up(dead)
        return True
    return False


@handles(fx.Chart, Player)
def chart(effect: fx.Chart, use: Invocation, player: Player) -> bool:
    if not (band := player.band):
        return False
    band.mapping = not band.mapping
    if band.mapping and isinstance(sight := band.leader.sight, UnchartedSight):
        sight.chart_what_is_known()
    player.tell(Fact.MAPPING if band.mapping else Fact.NOT_MAPPING)
    return True


@handles(fx.Tamper, Player)
def tamper(effect: fx.Tamper, use: Invocation, player: Player) -> bool:
    floor, done = use.floor, False
    for cell in floor.grid.disc(player.cell, _TAMPER_RADIUS):
        if effect.does == "unlock":
            if cell in floor.locks and (opened := floor.terrain_at(cell).opens_to):
                floor.set_terrain([cell], opened)
                player.tell(Fact.GROUND_CHANGED)
                done = True
            continue
        pile = floor.pile_at(cell)
        for chest in [item for item in pile.items if item.kind.chest]:
            trap = chest.trap if effect.does == "detect" else None
            player.tell(
                Fact.IDENTIFIED, item=custody.alter(chest, pile, identified=True, trap=trap)
            )
            done = True
    return done


@handles(fx.Kill)
def kill(effect: fx.Kill, use: Invocation, subject: Actor) -> bool:
    if isinstance(subject, Monster) and subject.must_be_fought:
        use.floor.show(Fact.UNAFFECTED, subject)
        return False
    if not (isinstance(subject, Player) and shrugs_off(subject)):
        hurt(subject, subject.hp + 1, use.user, use.cause)
    return True


@handles(fx.Resistible, Monster)
def resistible(effect: fx.Resistible, use: Invocation, monster: Monster) -> bool:
    if percent(use.floor.rng, monster.kind.magic_resistance):
        use.floor.show(Fact.SPELL_RESISTED, monster)
        wake(monster)
        return True
    return apply_effects(effect.effects, use, monster)


@handles(fx.Engulf)
def engulf(effect: fx.Engulf, use: Invocation, subject: Actor) -> bool:
    if not (struck := foes_on(use, course(use, subject))):
        return False
    cells = flight.blast(use.floor, struck[0].cell, effect.radius)
    inner = (it for it in fx.flatten(effect.effects) if isinstance(it, fx.Damage))
    use.floor.flash(cells, next((it.element for it in inner), None))
    for foe in foes_on(use, cells):
        apply_effects(effect.effects, replace(use, aim=None), foe)
    return True
