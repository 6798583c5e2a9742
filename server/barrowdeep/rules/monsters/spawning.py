"""Choosing monsters and putting them on a floor."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, takewhile

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import one_in, roll
from barrowdeep.content.items import Unmaking
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon
from barrowdeep.grid.grid import IN_LINE
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import free_squares_near, outward, random_square
from barrowdeep.rules.timing.clock import TURN

_PACK_RADIUS = 4
_TRIES = 8
_WANDER_CHECK_TURNS = 10


@lru_cache(maxsize=8192)
def _table(
    content: Content, land: str, depth: int, mark: str | None, barred: frozenset[str]
) -> tuple[list[MonsterKind], list[float]]:
    kinds = [
        kind
        for kind, marks in _marked(content, land)
        if kind.level <= depth and (mark is None or mark in marks) and barred.isdisjoint(marks)
    ]
    return kinds, list(accumulate(map(_commonness, kinds)))


def _commonness(kind: MonsterKind) -> float:
    """Kinds are commonest at their own depth, and thin out below it."""
    return (kind.level + 1) ** 2 / kind.rarity


@cache
def _marked(content: Content, land: str) -> list[tuple[MonsterKind, frozenset[str]]]:
    return [(kind, kind.marks) for kind in content.roaming_monsters[land]]


def barred_marks(floor: Floor, in_water: bool = False) -> frozenset[str]:
    """What cannot stand on a given square. `in_water` is for a monster that may pick its own."""
    barred = floor.theme.excludes if isinstance(floor.theme, Dungeon) else frozenset()
    return barred if in_water and floor.water_squares else barred | {"aquatic"}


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
    floor: Floor, depth: int, tag: str | None = None, in_water: bool = False
) -> MonsterKind | None:
    """Never a unique."""
    kinds, weights = _table(
        floor.content, floor.theme.land, depth, tag, barred_marks(floor, in_water)
    )
    for _ in range(_TRIES if kinds else 0):
        kind = floor.rng.choices(kinds, cum_weights=weights)[0]
        if not kind.unique and not _is_too_shallow(floor, kind):
            return kind
    return None


def _is_too_shallow(floor: Floor, kind: MonsterKind) -> bool:
    return kind.never_shallower and kind.level > floor.depth


def _free_uniques(
    floor: Floor, depth: int, tag: str | None, players: Sequence[Player], in_water: bool = False
) -> list[MonsterKind]:
    """Shallowest first, and never a boss."""
    return [
        kind
        for kind in _table(
            floor.content, floor.theme.land, depth, tag, barred_marks(floor, in_water)
        )[0]
        if kind.unique and not _is_too_shallow(floor, kind) and may_appear(floor, kind, players)
    ]


def choose_unique(floor: Floor, depth: int, tag: str | None) -> MonsterKind | None:
    """For a summons: one of the greatest that may come for the players here."""
    kinds = _free_uniques(floor, depth, tag, floor.players)
    return floor.rng.choice(kinds[-_TRIES:]) if kinds else None


def _shares(floor: Floor) -> dict[str, int]:
    return floor.theme.inhabitants if isinstance(floor.theme, Dungeon) else {}


def _inhabitant_depth(floor: Floor) -> int:
    rng, depth = floor.rng, floor.depth
    if one_in(rng, floor.tuning.out_of_depth_one_in):
        depth += 1 + int(abs(rng.gauss(0, 2 + depth / 3)))
    return depth


def choose_inhabitant(floor: Floor, deeper: int = 0) -> MonsterKind | None:
    depth, draw = _inhabitant_depth(floor) + deeper, roll(floor.rng, 100)
    for tag, share in _shares(floor).items():
        draw -= share
        if draw <= 0 and (kind := choose_monster(floor, depth, tag, in_water=True)):
            return kind
    return choose_monster(floor, depth, in_water=True)


def choose_resident_unique(floor: Floor, arrivals: Sequence[Player]) -> MonsterKind | None:
    """For a new floor: one that suits the dungeon and the depth as its other inhabitants do."""
    shares = _shares(floor)
    kinds, weights = [], []
    for kind in _free_uniques(floor, _inhabitant_depth(floor), None, arrivals, in_water=True):
        foreign_share = sum(share for tag, share in shares.items() if tag not in kind.marks)
        if foreign_share < 100:
            kinds.append(kind)
            weights.append(_commonness(kind) * (100 - foreign_share))
    return floor.rng.choices(kinds, weights)[0] if kinds else None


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
    squares = _squares_for_company(leader)
    for member, near in zip(company, squares, strict=False):
        welcome = not member.unique or may_appear(floor, member, floor.players or floor.expected)
        if welcome and has_room(floor) and floor.grid.is_free(near):
            spawn(floor, member, near, awake)
    return leader


def _squares_for_company(leader: Monster) -> Iterator[int]:
    floor, grid = leader.floor, leader.floor.grid
    if "aquatic" not in leader.traits:
        return free_squares_near(floor, leader.cell, _PACK_RADIUS)
    near = takewhile(
        lambda cell: grid.distance(leader.cell, cell) <= _PACK_RADIUS, outward(floor, leader.cell)
    )
    return (cell for cell in near if floor.terrain_at(cell).water and grid.is_free(cell))


def expect_wanderers(floor: Floor) -> None:
    if (
        isinstance(floor.place, Dungeon)
        and floor.place.wanderer_turns
        and "peaceful" not in floor.laws
    ):
        # On the floor's own beat, which leaving and coming back does not put off.
        beat, now = min(_WANDER_CHECK_TURNS, floor.place.wanderer_turns) * TURN, floor.clock.now
        floor.clock.set(floor.wander_alarm, now - now % beat + beat)


def wander(floor: Floor) -> None:
    """The longer a floor has been lived on, the likelier a newcomer."""
    expect_wanderers(floor)
    if not isinstance(floor.place, Dungeon) or not has_room(floor):
        return
    urgency = 1 + floor.clock.now / TURN / floor.tuning.wanderer_doubling_turns
    if not one_in(floor.rng, floor.place.wanderer_turns / _WANDER_CHECK_TURNS / urgency):
        return
    cell, kind = random_square(floor), choose_inhabitant(floor)
    if not cell or not kind:
        return
    if "aquatic" in kind.traits:
        cell = _nearest_water(floor, cell)
    if not any(player.sight.view[cell] & IN_LINE for player in floor.players):
        spawn_with_company(floor, kind, cell, awake=True).is_searching = True
