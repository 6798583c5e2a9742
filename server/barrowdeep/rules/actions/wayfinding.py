"""Running, travelling and exploring: walks that go by the player's own map, and stop at danger."""

from functools import cache

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.continents import Passage
from barrowdeep.content.places import Terrain
from barrowdeep.grid.grid import Bytes, shared
from barrowdeep.grid.routes import first_step
from barrowdeep.rules.actions.carrying import is_free_to, picks_up_unasked
from barrowdeep.rules.actions.moving import step_to
from barrowdeep.rules.commands import beside, keep_doing, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.monsters.monster import is_enemy
from barrowdeep.rules.player import Player, Routine
from barrowdeep_protocol.commands import Command, Explore, GoTo, Run

_GOAL, _BARRED = 1, 2


@cache
def _walkable(content: Content, floats: bool, passages: tuple[Passage, ...] = ()) -> Bytes:
    """By terrain number. Shops are walked round, or passing one would open it."""
    return np.array(
        [
            bool(kind.opens_to)
            or kind.passage in passages
            or (
                kind.passable
                and not (kind.shop or kind.locker or kind.house)
                and (floats or not kind.effects)
            )
            for kind in content.palette
        ],
        np.uint8,
    )


def _set_out(player: Player, command: Command) -> Routine:
    if player.traits & {"confused", "blind"}:
        raise RefusedError(Reason.LOST)
    if not player.routine:
        keep_doing(player, command).noticed = {*player.sight.monsters(), *player.sight.memory.piles}
    return keep_doing(player, command)


def _step(player: Player, routine: Routine, cell: int, minds_items: bool) -> float:
    floor, sight = player.floor, player.sight
    if is_enemy(floor.actors.get(cell)):
        raise RefusedError(Reason.OCCUPIED)
    if floor.locks.get(cell, 0) < 0:
        sight.jammed.add(cell)
    routine.trail = (player.cell, *routine.trail[:1])
    turns = step_to(player, cell)
    if player.present and player.routine:
        piles = sight.memory.piles.keys() - routine.noticed if minds_items else ()
        if stranger := next((it for it in sight.monsters() if it not in routine.noticed), None):
            player.tell(Fact.DISTURBED, stranger)
            player.disturb()
        elif new := [at for at in piles if not _is_taken_in_passing(player, at)]:
            player.tell(Fact.SPOTTED, amount=len(new))
            player.disturb()
    return turns


def _is_taken_in_passing(player: Player, cell: int) -> bool:
    floor = player.floor
    category = floor.content.categories[player.sight.memory.piles[cell].kind.category]
    has_room = category.roomless or player.pack.free_slots() > 0
    pile = floor.pile_at(cell)
    if category.money:
        return all(is_free_to(player, item) for item in pile.items if item.category.money)
    return has_room and picks_up_unasked(player, pile)


def _remembered(player: Player, cell: int) -> Terrain:
    return player.floor.content.palette[player.leader.sight.memory.terrain[cell]]


def _blockers(player: Player) -> list[int]:
    """The squares of monsters in view, and of those seen earlier that have stayed put."""
    sight, monsters = player.sight, player.sight.monsters()
    sight.sitters = {it: at for it, at in sight.sitters.items() if it.present and it.cell == at}
    sight.sitters |= {it: it.cell for it in monsters if it.sleep or "never_moves" in it.traits}
    return [*sight.sitters.values(), *(it.cell for it in monsters)]


def _refuse_if_guarded(player: Player, goals: list[int], seeks_unknown: bool) -> None:
    if _way_round(player, [], goals, seeks_unknown) >= 0:
        # Asking again then leads to one of the guards.
        player.sight.sitters.clear()
        raise RefusedError(Reason.WAY_GUARDED)


def _way_round(
    player: Player, monsters: list[int], goals: list[int], seeks_unknown: bool, hopes: bool = False
) -> int:
    """One who `hopes` takes every unknown square for open ground."""
    floor, sight = player.floor, player.sight
    jammed = [cell for cell in sight.jammed if _remembered(player, cell).opens_to]
    if "levitation" not in player.traits:
        goals = [cell for cell in goals if not _remembered(player, cell).effects]
    marks = np.zeros(floor.grid.size, np.uint8)
    marks[goals] = _GOAL
    marks[[*jammed, *monsters]] = _BARRED
    passages: tuple[Passage, ...] = ()
    if (band := player.band) and not floor.depth:
        guarded = (kind.passage for kind in floor.content.palette if kind.passage)
        passages = tuple(filter(band.opens, guarded))
    walkable = _walkable(floor.content, "levitation" in player.traits, passages)
    # A band has one map, which is its leader's.
    known = shared(player.leader.sight.memory.terrain)
    if hopes:
        known = np.where(known, known, np.uint8(floor.content.terrain_number[floor.place.ground]))
        # Or a way might lead off one side of the floor and in at the other.
        marks[:: floor.grid.width] = _BARRED
    return first_step(known, walkable, marks, floor.grid.width, player.cell, seeks_unknown)


def _way_through_the_dark(player: Player, routine: Routine, goal: int) -> int:
    """A lit square is often known before any way to it is."""
    laws, distance = player.floor.laws, player.floor.grid.distance
    # With no map, the goal itself is forgotten whenever a pillar hides it on the way.
    if not (routine.trail or player.leader.sight.memory.terrain[goal]):
        return -1
    cell = _way_round(player, _blockers(player), [goal], False, hopes=True)
    if "no_map" not in laws and _can_chart(player):
        return cell
    # One who forgets each dead end would try it again for ever.
    nearer = cell not in routine.trail and distance(cell, goal) < distance(player.cell, goal)
    return cell if nearer else -1


def _can_chart(player: Player) -> bool:
    return "uncharted" not in player.floor.laws or bool(player.band and player.band.mapping)


@performs(GoTo)
def go_to(player: Player, command: GoTo) -> float:
    goal = player.floor.grid.cell_at(*command.square)
    routine = _set_out(player, command)
    if goal is None:
        raise RefusedError(Reason.NO_WAY)
    if (cell := _way_round(player, _blockers(player), [goal], False)) < 0:
        _refuse_if_guarded(player, [goal], False)
        if (cell := _way_through_the_dark(player, routine, goal)) < 0:
            raise RefusedError(Reason.NO_WAY)
    turns = _step(player, routine, cell, minds_items=False)
    if player.cell == goal:
        player.disturb()
    return turns


@performs(Explore)
def explore(player: Player, command: Explore) -> float:
    # What cannot follow is no reason to stay.
    if not player.ghost and any("never_moves" not in it.traits for it in player.sight.threats()):
        raise RefusedError(Reason.ENEMY_IN_VIEW)
    # With no light of one's own, the dark beside a lit square stays unknown however near one goes.
    if not player.figures.light or "no_map" in player.floor.laws:
        raise RefusedError(Reason.LOST)
    if not _can_chart(player):
        raise RefusedError(Reason.UNMAPPED)
    routine = _set_out(player, command)
    piles = [] if player.ghost else list(player.sight.memory.piles)
    wanted = [cell for cell in piles if _is_taken_in_passing(player, cell)]
    if (cell := _way_round(player, _blockers(player), wanted, True)) < 0:
        _refuse_if_guarded(player, wanted, True)
        raise RefusedError(Reason.EXPLORED)
    return _step(player, routine, cell, minds_items=True)


@performs(Run)
def run(player: Player, command: Run) -> float:
    routine = _set_out(player, command)
    heading = beside(player, command.direction) - player.cell
    if not routine.trail:
        if not _is_open(player, player.cell + heading):
            # One step, into a door, a shop or a hazard that the player has chosen.
            player.disturb()
        turns = _step(player, routine, player.cell + heading, minds_items=True)
        routine.follows_bends = player.present and len(_ways_on(player, routine)) <= 2
        return turns
    cell = (
        _round_the_bend(player, routine)
        if routine.follows_bends
        else _straight_on(player, routine, heading)
    )
    if cell is None or _is_at_landmark(player, routine):
        player.disturb()
        return 0
    return _step(player, routine, cell, minds_items=True)


def _is_open(player: Player, cell: int) -> bool:
    content, number = player.floor.content, player.sight.memory.terrain[cell]
    return (
        bool(_walkable(content, "levitation" in player.traits)[number])
        and not content.palette[number].opens_to
    )


def _ways_on(player: Player, routine: Routine) -> list[int]:
    around = (player.cell + offset for offset in player.floor.grid.neighbours)
    return [cell for cell in around if cell not in routine.trail and _is_open(player, cell)]


def _round_the_bend(player: Player, routine: Routine) -> int | None:
    """The one way on; of a square ahead and the one round the corner from it, the first."""
    grid, ways = player.floor.grid, _ways_on(player, routine)
    straight = [cell for cell in ways if abs(cell - player.cell) in (1, grid.width)]
    if len(ways) == 2 and len(straight) == 1 and abs(ways[0] - ways[1]) in (1, grid.width):
        return straight[0]
    return ways[0] if len(ways) == 1 else None


def _straight_on(player: Player, routine: Routine, heading: int) -> int | None:
    """As far as a wall, or an opening in a wall alongside."""
    width, here = player.floor.grid.width, player.cell
    sides = (width, -width) if abs(heading) == 1 else (1, -1) if abs(heading) == width else ()
    opening = len(routine.trail) > 1 and any(
        _is_open(player, here + side) and not _is_open(player, routine.trail[0] + side)
        for side in sides
    )
    return here + heading if _is_open(player, here + heading) and not opening else None


def _is_at_landmark(player: Player, routine: Routine) -> bool:
    floor, memory = player.floor, player.sight.memory
    beside_now = set(floor.grid.box(player.cell, 1)).difference(floor.grid.box(routine.trail[0], 1))
    kinds = [floor.content.palette[memory.terrain[cell]] for cell in beside_now]
    return (
        player.cell in memory.piles
        or player.cell in floor.sites
        or any(
            kind.stairs or kind.shop or kind.opens_to or kind.locker or kind.healing
            for kind in kinds
        )
    )
