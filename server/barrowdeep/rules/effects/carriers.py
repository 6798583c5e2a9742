"""Effects that carry harm, or other effects, to other subjects."""

from dataclasses import replace

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import one_in
from barrowdeep.content.vocabulary import Element
from barrowdeep.grid import lines
from barrowdeep.grid.grid import SOLID
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.combat.elements import scour, strike
from barrowdeep.rules.commands import REACH
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, apply_effects, handles
from barrowdeep.rules.monsters.monster import Monster, is_enemy
from barrowdeep.rules.space import flight

BALL_RADIUS = 2


def course(use: Invocation, subject: Actor) -> list[int]:
    """The cells an aimed effect crosses, with the wall that stops it, if one does."""
    if use.aim is None or use.user is None:
        return [subject.cell]
    # A monster casts from as far as it can see, a little beyond a player's reach.
    reach = max(
        REACH, use.floor.grid.distance(use.user.cell, use.aim) * isinstance(use.user, Monster)
    )
    return flight.path(use.floor, use.user.cell, use.aim, reach)


def foes_on(use: Invocation, cells: list[int]) -> list[Actor]:
    actors = use.floor.actors
    return [actors[cell] for cell in cells if cell in actors and use.is_foe(actors[cell])]


def _each(effect: fx.Carrier, use: Invocation, subjects: list[Actor]) -> bool:
    arrived = replace(use, aim=None)
    noticed = [apply_effects(effect.effects, arrived, subject) for subject in subjects]
    return any(noticed)


def _element_of(effect: fx.Carrier) -> Element | None:
    return next((inner.element for inner in effect.effects if isinstance(inner, fx.Damage)), None)


@handles(fx.Bolt)
def bolt(effect: fx.Bolt, use: Invocation, subject: Actor) -> bool:
    cells = course(use, subject)
    foes = foes_on(use, cells)[:1]
    use.floor.flash(cells[: cells.index(foes[0].cell) + 1] if foes else cells, _element_of(effect))
    missile = use.missile or "bolt"
    if foes and "reflects" in foes[0].traits and one_in(use.floor.rng, 2):
        use.floor.show(Fact.REFLECTED, foes[0], text=missile)
        return True
    if foes and isinstance(use.user, Monster):
        use.floor.show(Fact.SHOT, foes[0], text=missile)
    return _each(effect, use, foes)


def _shine(effect: fx.Beam | fx.Star, use: Invocation, cells: list[int]) -> bool:
    use.floor.flash(cells, _element_of(effect))
    if effect.lights:
        use.floor.set_light(cells, True)
    return _each(effect, use, foes_on(use, cells)) or effect.lights


@handles(fx.Beam)
def beam(effect: fx.Beam, use: Invocation, subject: Actor) -> bool:
    return _shine(effect, use, course(use, subject))


@handles(fx.Star)
def star(effect: fx.Star, use: Invocation, subject: Actor) -> bool:
    grid, centre = use.floor.grid, subject.cell
    rays = (flight.path(use.floor, centre, centre + offset, REACH) for offset in grid.neighbours)
    return _shine(effect, use, [cell for ray in rays for cell in ray])


@handles(fx.Around)
def around(effect: fx.Around, use: Invocation, subject: Actor) -> bool:
    grid, centre = use.floor.grid, subject.cell
    reached: list[Actor] = [
        monster
        for monster in use.floor.monsters
        if monster is not subject
        and "friendly" not in monster.traits
        and grid.distance(centre, monster.cell) <= effect.radius
        and (effect.through_walls or lines.in_line(grid, centre, monster.cell))
    ]
    return _each(effect, use, reached)


@handles(fx.Only, Monster)
def only(effect: fx.Only, use: Invocation, monster: Monster) -> bool:
    if effect.tag not in monster.kind.tags:
        return False
    use.floor.reveal_nature(monster, f"tag:{effect.tag}")
    return apply_effects(effect.effects, use, monster)


@handles(fx.Chance)
def chance(effect: fx.Chance, use: Invocation, subject: Actor) -> bool:
    return one_in(use.floor.rng, effect.one_in) and apply_effects(effect.effects, use, subject)


@handles(fx.OnSelf)
def on_self(effect: fx.OnSelf, use: Invocation, subject: Actor) -> bool:
    return use.user is not None and apply_effects(effect.effects, use, use.user)


def _burst(
    use: Invocation,
    centre: int,
    amount: int,
    element: Element | None,
    doubled_on: str | None = None,
) -> None:
    floor = use.floor
    cells = flight.blast(floor, centre, BALL_RADIUS)
    for player in floor.players:
        if player.sight.sees_cell(centre):
            player.tell(Fact.BURST, text=element or "")
    floor.flash(cells, element)
    # Before anyone dies, so that what they drop is not ruined too.
    for cell in cells:
        scour(floor, cell, element, use.user)
    for victim in [floor.actors[cell] for cell in cells if cell in floor.actors]:
        if victim is use.user or not (is_enemy(victim) or use.is_foe(victim)):
            continue
        doubled = isinstance(victim, Monster) and doubled_on in victim.kind.tags
        share = amount * (1 + doubled) // (floor.grid.distance(centre, victim.cell) + 1)
        strike(victim, share, element, use.user, use.cause)


@handles(fx.Ball)
def ball(effect: fx.Ball, use: Invocation, subject: Actor) -> bool:
    cells = course(use, subject)
    if foes := foes_on(use, cells):
        centre = foes[0].cell
    elif use.aim is None:
        centre = subject.cell
    elif cells and use.floor.grid.flags[cells[-1]] & SOLID:
        centre = cells[-2] if len(cells) > 1 else subject.cell
    else:
        return True
    _burst(use, centre, use.roll(effect.amount), effect.element, effect.doubled_on)
    return True


@handles(fx.Breath)
def breath(effect: fx.Breath, use: Invocation, subject: Actor) -> bool:
    if use.user:
        most = use.floor.content.element(effect.element).strongest_breath
        _burst(use, subject.cell, min(most, use.user.hp // effect.divisor), effect.element)
    return use.user is not None
