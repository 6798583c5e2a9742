"""Choosing monsters and putting them on a floor."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import one_in, roll
from barrowdeep.content.items import Unmaking
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon
from barrowdeep.grid.grid import IN_LINE
from barrowdeep.rules.clock import TURN
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.squares import free_squares_near, random_square

_PACK_RADIUS = 4
_TRIES = 8
_WANDER_CHECK_TURNS = 10


@lru_cache(maxsize=8192)
def _table(
    content: Content, depth: int, mark: str | None, barred: frozenset[str]
) -> tuple[list[MonsterKind], list[float]]:
    """Kinds are commonest at their own depth, and thin out below it."""
    kinds = [
        kind
        for kind, marks in _marked(content)
        if kind.level <= depth and (mark is None or mark in marks) and barred.isdisjoint(marks)
    ]
    return kinds, list(accumulate((kind.level + 1) ** 2 / kind.rarity for kind in kinds))


@cache
def _marked(content: Content) -> list[tuple[MonsterKind, frozenset[str]]]:
    return [(kind, kind.marks) for kind in content.roaming_monsters]


def barred_marks(floor: Floor) -> frozenset[str]:
    barred = floor.theme.excludes if isinstance(floor.theme, Dungeon) else frozenset()
    return barred if floor.water_squares else barred | {"aquatic"}


def is_abroad(floor: Floor, kind: MonsterKind) -> bool:
    if "own_uniques" in floor.laws:
        return kind.unique and any(monster.kind is kind for monster in floor.monsters)
    return kind.id in floor.realm.live_uniques


def may_appear(floor: Floor, kind: MonsterKind, arrivals: Sequence[Player]) -> bool:
    """A unique lives in one place at a time, and comes only for someone who has not killed it."""
    if "no_uniques" in floor.laws or is_abroad(floor, kind):
        return False
    return not arrivals or any(not player.knowledge.has_killed(kind) for player in arrivals)


def choose_monster(
    floor: Floor, depth: int, tag: str | None = None, uniques_for: Sequence[Player] | None = None
) -> MonsterKind | None:
    """Never a boss; and a unique only for the players a new floor is being made for."""
    kinds, weights = _table(floor.content, depth, tag, barred_marks(floor))
    for _ in range(_TRIES if kinds else 0):
        kind = floor.rng.choices(kinds, cum_weights=weights)[0]
        if kind.never_shallower and kind.level > floor.depth:
            continue
        if not kind.unique or (uniques_for is not None and may_appear(floor, kind, uniques_for)):
            return kind
    return None


def choose_unique(floor: Floor, depth: int, tag: str | None) -> MonsterKind | None:
    """For a summons: one of the greatest that may come for the players here."""
    kinds = [
        kind
        for kind in _table(floor.content, depth, tag, barred_marks(floor))[0]
        if kind.unique
        and not (kind.never_shallower and kind.level > floor.depth)
        and may_appear(floor, kind, floor.players)
    ]
    return floor.rng.choice(kinds[-_TRIES:]) if kinds else None


def choose_inhabitant(
    floor: Floor, uniques_for: Sequence[Player] | None = None
) -> MonsterKind | None:
    rng, depth = floor.rng, floor.depth
    if one_in(rng, floor.tuning.out_of_depth_one_in):
        depth += 1 + int(abs(rng.gauss(0, 2 + depth / 3)))
    draw = roll(rng, 100)
    for tag, share in floor.theme.inhabitants.items() if isinstance(floor.theme, Dungeon) else ():
        draw -= share
        if draw <= 0 and (kind := choose_monster(floor, depth, tag, uniques_for)):
            return kind
    return choose_monster(floor, depth, None, uniques_for)


def has_room(floor: Floor) -> bool:
    return len(floor.monsters) < floor.tuning.monster_limit


def spawn(floor: Floor, kind: MonsterKind, cell: int, awake: bool = False) -> Monster:
    rng = floor.rng
    sleep = 0 if awake or not kind.sleep else 2 * kind.sleep + roll(rng, 10 * kind.sleep)
    monster = Monster(floor.content, kind, kind.hp.roll(rng), sleep)
    if "aquatic" in kind.traits and not floor.terrain_at(cell).water:
        cell = _nearest_water(floor, cell)
    floor.add_monster(monster, cell)
    for artifact_id in floor.realm.unmade if kind.unique else ():
        artifact = floor.content.artifacts.get(artifact_id)
        if artifact and artifact.unmade and artifact.unmade.weakens == kind.id:
            weaken(monster, artifact.unmade)
    return monster


def _nearest_water(floor: Floor, cell: int) -> int:
    width, cells = floor.grid.width, np.array(floor.water_squares, np.intp)
    gaps = np.abs(cells % width - cell % width) + np.abs(cells // width - cell // width)
    return next(
        (int(near) for near in cells[gaps.argsort(kind="stable")] if floor.grid.is_free(near)), cell
    )


def weaken(monster: Monster, by: Unmaking) -> None:
    monster.max_hp = max(1, monster.max_hp * by.hp_percent // 100)
    monster.hp = min(monster.hp, monster.max_hp)
    monster.speed_change -= by.speed
    monster.refresh()


def spawn_beside(floor: Floor, kind: MonsterKind, cell: int, radius: int = 2) -> Monster | None:
    near = next(free_squares_near(floor, cell, radius), None) if has_room(floor) else None
    return spawn(floor, kind, near, awake=True) if near else None


def spawn_with_company(floor: Floor, kind: MonsterKind, cell: int, awake: bool = False) -> Monster:
    rng = floor.rng
    leader = spawn(floor, kind, cell, awake)
    company = [] if kind.unique else [kind] * (kind.pack.roll(rng) - 1)
    for escort in kind.escorts:
        company += [floor.content.monsters[escort.monster]] * escort.count.roll(rng)
    squares = free_squares_near(floor, leader.cell, _PACK_RADIUS)
    for member, near in zip(company, squares, strict=False):
        if has_room(floor) and floor.grid.is_free(near) and not is_abroad(floor, member):
            spawn(floor, member, near, awake)
    return leader


def expect_wanderers(floor: Floor) -> None:
    if (
        isinstance(floor.place, Dungeon)
        and floor.place.wanderer_turns
        and "peaceful" not in floor.laws
    ):
        turns = min(_WANDER_CHECK_TURNS, floor.place.wanderer_turns)
        floor.clock.set(floor.wander_alarm, floor.clock.now + turns * TURN)


def wander(floor: Floor) -> None:
    """The longer a floor has been lived on, the likelier a newcomer."""
    expect_wanderers(floor)
    if not isinstance(floor.place, Dungeon) or not has_room(floor):
        return
    urgency = 1 + floor.clock.now / TURN / floor.tuning.wanderer_doubling_turns
    if not one_in(floor.rng, floor.place.wanderer_turns / _WANDER_CHECK_TURNS / urgency):
        return
    cell, kind = random_square(floor), choose_inhabitant(floor)
    if cell and kind and not any(player.sight.view[cell] & IN_LINE for player in floor.players):
        spawn_with_company(floor, kind, cell, awake=True)
