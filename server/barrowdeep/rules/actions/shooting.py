"""Firing and throwing."""

from dataclasses import replace

from barrowdeep.content.dice import percent
from barrowdeep.grid.grid import SOLID
from barrowdeep.rules.actions.carrying import releasable
from barrowdeep.rules.combat.blows import connects, damage_of
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.commands import REACH, aimed_at, carried, keep_aiming, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.items.identifying import identify, learn_kind
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.making import plain_item
from barrowdeep.rules.items.relics import lost_on_landing
from barrowdeep.rules.monsters.monster import is_enemy
from barrowdeep.rules.player import Player
from barrowdeep.rules.space import flight
from barrowdeep.rules.space.squares import pile_near
from barrowdeep_protocol.commands import Fire, Throw

_LONGEST_THROW = 10


@performs(Fire)
def fire(player: Player, command: Fire) -> float:
    bow = player.pack.worn_in("bow")
    if not bow or not (launcher := bow.kind.launcher):
        raise RefusedError(Reason.NO_BOW)
    choice = player.pack.items if command.item is None else [carried(player, command.item)]
    if launcher.quiver:
        content = player.floor.content
        draft = plain_item(content, player.floor.rng, content.items[launcher.quiver])
        choice = [replace(draft, identified=True)]
    if not (ammo := next((item for item in choice if item.category.id == launcher.ammo), None)):
        raise RefusedError(Reason.NO_AMMO)
    _require_war(player)
    aim = (
        keep_aiming(player, command, command.aim)
        if command.till_kill
        else aimed_at(player, command.aim)
    )
    if not ammo.identified:
        # Firing is to ammunition what wearing is to gear.
        ammo = identify(player, ammo, player.pack)
        player.tell(Fact.IDENTIFIED, item=ammo)
    turns = _launch(player, ammo, aim, REACH, bow, launcher.times)
    if ammo.category.roomless:
        left = sum(item.count for item in player.pack.items if item.category is ammo.category)
        player.tell(Fact.AMMO_LEFT, amount=left, text=ammo.category.name.lower())
    return turns


@performs(Throw)
def throw(player: Player, command: Throw) -> float:
    item = releasable(player, command.item)
    reach = (player.figures.stats["str"] + 20) * 10 // max(1, item.weight)
    reach = max(1, min(_LONGEST_THROW, reach))
    _require_war(player)
    aim = aimed_at(player, command.aim)
    if isinstance(command.aim, tuple):
        # Thrown at a square, it lands there.
        reach = min(reach, player.floor.grid.distance(player.cell, aim))
    return _launch(player, item, aim, reach, None, 1)


def _require_war(player: Player) -> None:
    if "peaceful" in player.floor.laws:
        raise RefusedError(Reason.PEACEFUL)


def _launch(
    player: Player, missile: Item, aim: int, reach: int, bow: Item | None, times: int
) -> float:
    floor, figures = player.floor, player.figures
    landing, target = player.cell, None
    for cell in flight.path(floor, player.cell, aim, reach):
        if not floor.grid.flags[cell] & SOLID:
            landing = cell
        if is_enemy(found := floor.actors.get(cell)):
            target = found
            break

    floor.flash(
        flight.path(floor, player.cell, aim, floor.grid.distance(player.cell, landing)), None
    )
    gear = [item for item in (missile, bow) if item and item.category.enchants]
    to_hit = figures.to_hit + sum(item.bonus.get("to_hit", 0) for item in gear)
    to_dam = sum(item.bonus.get("to_dam", 0) for item in gear)
    growth = player.level * player.class_.growth.bows
    sneak = bool(target and target.sleep)
    hit = target and connects(player, target, figures.bows, to_hit, growth)
    spent = (
        hit and missile.category.stacks and percent(floor.rng, floor.tuning.missile_break_percent)
    )
    launcher = bow and bow.kind.launcher
    if launcher and launcher.quiver:
        pass  # Such a missile never was in the world.
    elif missile.category.shatters or spent:
        custody.destroy(missile, player.pack, 1)
    elif lost_on_landing(player, missile, landing):
        return 1
    else:
        loot.set_down(missile, player.pack, pile_near(floor, landing), player.id, 1)

    if not target:
        player.tell(
            Fact.MISSILE_BROKE if missile.category.shatters else Fact.MISSILE_FELL,
            item=missile,
            amount=1,
        )
        return 1
    floor.show(Fact.MISSILE_HIT if hit else Fact.MISSILE_MISSED, player, target, missile, 1)
    if hit:
        damage, _ = damage_of(player, target, missile, times, to_hit, growth, sneak)
        seen = player.sight.sees(target)
        hurt(target, damage + to_dam, player, None)
        if launcher:
            apply_effects(launcher.on_hit, Invocation(floor, player, None, player.level), target)
        if missile.category.shatters:
            apply_effects(
                missile.effects, Invocation(floor, player, missile.kind, player.level), target
            )
            if seen and missile.effects and learn_kind(player, missile):
                known = replace(missile, identified=True) if missile.category.veiled else missile
                player.tell(Fact.RECOGNISED, item=known, amount=1)
    return 1
