"""One move of one monster."""

from barrowdeep.content.dice import Dice, one_in, percent, roll
from barrowdeep.grid.grid import IN_LINE, SIGHT, SOLID
from barrowdeep.rules.combat.harm import hurt, wake
from barrowdeep.rules.events import Affliction, Fact
from barrowdeep.rules.monsters import attacks, helpers, movement
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.rules.player import Player
from barrowdeep.rules.statuses import run_down

_HEARD_WITHIN = 2
"""An invisible player is noticed only this near, except by uniques and by what they have hurt."""
_DIGGING_OUT = Dice("10d8")


def think(monster: Monster) -> None:
    floor = monster.floor
    grid, cell = floor.grid, monster.cell
    target, gap, best_rank = None, 0, 0
    width = grid.width
    column, reach = cell % width, width if "relentless" in monster.traits else SIGHT
    for player in floor.players:
        # Most are far off to one side, which is quicker to tell than how far.
        if not -reach <= player.cell % width - column <= reach or player.ghost:
            continue
        distance = rank = grid.distance(cell, player.cell)
        if not player.sight.view[cell] & IN_LINE:
            if distance > monster.notice and "relentless" not in monster.traits:
                continue
            # Anyone in view comes first, or a friend behind a wall could hold its attention.
            rank += SIGHT * (distance > 1)
        if (
            "invisible" in player.traits
            and distance > _HEARD_WITHIN
            and not _can_track(monster, player)
        ):
            continue
        if target is None or rank < best_rank:
            target, gap, best_rank = player, distance, rank
    if target is None:
        floor.doze(monster)
        return
    # Booked first, so that a move that goes wrong is not its last.
    floor.clock.set_on_beat(monster.alarm, monster.period)
    if monster.statuses:
        _ail(monster)
    if not monster.present or "paralysed" in monster.traits:
        return
    if "regeneration" in monster.traits and monster.heal(1 + monster.max_hp // 200):
        floor.reveal_nature(monster, "trait:regeneration")
    if monster.sleep:
        _stir(monster, target, gap)
    elif grid.flags[cell] & SOLID and _is_buried(monster):
        _leave_wall(monster)
    elif "friendly" in monster.traits:
        helpers.assist(monster, target, gap)
    else:
        _hunt(monster, target, gap)


def _can_track(monster: Monster, player: Player) -> bool:
    return monster.kind.unique or "see_invisible" in monster.traits or player.id in monster.wounds


def _ail(monster: Monster) -> None:
    if "poisoned" in monster.traits:
        hurt(monster, 1, None, Affliction.POISON)
    run_down(monster)


def _stir(monster: Monster, player: Player, gap: int) -> None:
    rng = monster.floor.rng
    if "aggravates" not in player.traits:
        if (player.is_resting() or "paralysed" in player.traits) and not one_in(rng, 50):
            return
        if roll(rng, 1024) ** 3 > 2 ** (29 - player.figures.stealth):
            return
        if monster.sleep > 100 // gap:
            monster.sleep -= 100 // gap
            return
    wake(monster)
    monster.is_searching = not player.sight.view[monster.cell] & IN_LINE
    monster.floor.show(Fact.WAKES if monster.is_searching else Fact.SPOTS, monster)


def _is_buried(monster: Monster) -> bool:
    crossed_with = monster.floor.terrain_at(monster.cell).crossed_with
    return "passes_walls" not in monster.traits and crossed_with not in monster.traits


def _leave_wall(monster: Monster) -> None:
    floor, cell = monster.floor, monster.cell
    if any(movement.enter(monster, cell + offset) for offset in floor.grid.neighbours):
        return
    floor.set_terrain([cell], floor.theme.ground)
    floor.show(Fact.DIGS_OUT, monster)
    hurt(monster, _DIGGING_OUT.roll(floor.rng), None, None)


def _hunt(monster: Monster, player: Player, gap: int) -> None:
    floor, kind, traits = monster.floor, monster.kind, monster.traits
    rng = floor.rng
    if monster.is_searching and player.sight.sees(monster):
        monster.is_searching = False
        floor.show(Fact.SPOTS, monster)
    if "breeds" in traits and _breed(monster):
        return
    muddled = "confused" in traits or "blind" in traits
    if (
        kind.abilities
        and not muddled
        and player.sight.view[monster.cell] & IN_LINE
        and one_in(rng, kind.casts_one_in)
        and not attacks.is_repelled(monster, player)
    ):
        attacks.use_ability(
            monster, player, floor.content.usable_abilities[rng.choice(kind.abilities)]
        )
        return
    mobile = "never_moves" not in traits
    if muddled or (kind.erratic and percent(rng, kind.erratic)):
        step = monster.cell + rng.choice(floor.grid.neighbours)
        if step != player.cell:
            if mobile:
                movement.enter(monster, step)
            return
    elif mobile and _is_frightened(monster) and movement.flee(monster, player):
        return
    if gap > 1:
        if "relentless" in traits:
            movement.close_in(monster, player.cell)
        elif mobile:
            movement.approach(monster, player)
    elif kind.blows and (
        not floor.terrain_at(player.cell).ward or movement.break_ward(monster, player.cell)
    ):
        attacks.attack(monster, player)


def _is_frightened(monster: Monster) -> bool:
    if "coward" in monster.traits and monster.hp * 3 < monster.max_hp:
        monster.floor.reveal_nature(monster, "trait:coward")
        return True
    return "afraid" in monster.traits


def _breed(monster: Monster) -> bool:
    floor = monster.floor
    if floor.brood >= floor.tuning.brood_limit or not one_in(floor.rng, floor.tuning.breed_one_in):
        return False
    crowd = sum(monster.cell + offset in floor.actors for offset in floor.grid.neighbours)
    if crowd > 2 or not spawn_beside(floor, monster.kind, monster.cell, 1):
        return False
    floor.brood += 1
    floor.show(Fact.BREEDS, monster)
    floor.reveal_nature(monster, "trait:breeds")
    return True
