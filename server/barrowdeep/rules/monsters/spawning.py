"""Choosing monsters and putting them on a floor."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import one_in, roll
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


@lru_cache(maxsize=4096)
def _table(content: Content, depth: int, tag: str | None) -> tuple[list[MonsterKind], list[float]]:
    """Kinds are commonest at their own depth, and thin out below it."""
    kinds = [
        kind
        for kind in content.roaming_monsters
        if kind.level <= depth and (tag is None or tag in kind.tags)
    ]
    return kinds, list(accumulate((kind.level + 1) ** 2 / kind.rarity for kind in kinds))


def may_appear(floor: Floor, kind: MonsterKind, arrivals: Sequence[Player]) -> bool:
    """A unique lives in one place at a time, and comes only for someone who has not killed it."""
    if kind.id in floor.realm.live_uniques:
        return False
    return not arrivals or any(not player.knowledge.has_killed(kind) for player in arrivals)


def choose_monster(
    floor: Floor, depth: int, tag: str | None = None, uniques_for: Sequence[Player] | None = None
) -> MonsterKind | None:
    """Never a boss; and a unique only for the players a new floor is being made for."""
    kinds, weights = _table(floor.content, depth, tag)
    for _ in range(_TRIES if kinds else 0):
        kind = floor.rng.choices(kinds, cum_weights=weights)[0]
        if not kind.unique or (uniques_for is not None and may_appear(floor, kind, uniques_for)):
            return kind
    return None


def choose_inhabitant(
    floor: Floor, uniques_for: Sequence[Player] | None = None
) -> MonsterKind | None:
    rng, depth = floor.rng, floor.depth
    if one_in(rng, floor.tuning.out_of_depth_one_in):
        depth += 1 + int(abs(rng.gauss(0, 2 + depth / 3)))
    draw = roll(rng, 100)
    for tag, share in floor.place.inhabitants.items() if isinstance(floor.place, Dungeon) else ():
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
    floor.add_monster(monster, cell)
    return monster


def spawn_beside(floor: Floor, kind: MonsterKind, cell: int, radius: int = 2) -> Monster | None:
    near = next(free_squares_near(floor, cell, radius), None) if has_room(floor) else None
    return spawn(floor, kind, near, awake=True) if near else None


def spawn_with_company(floor: Floor, kind: MonsterKind, cell: int, awake: bool = False) -> Monster:
    rng = floor.rng
    leader = spawn(floor, kind, cell, awake)
    company = [] if kind.unique else [kind] * (kind.pack.roll(rng) - 1)
    for escort in kind.escorts:
        company += [floor.content.monsters[escort.monster]] * escort.count.roll(rng)
    squares = free_squares_near(floor, cell, _PACK_RADIUS)
    for member, near in zip(company, squares, strict=False):
        if has_room(floor) and member.id not in floor.realm.live_uniques:
            spawn(floor, member, near, awake)
    return leader


def expect_wanderers(floor: Floor) -> None:
    if isinstance(floor.place, Dungeon) and floor.place.wanderer_turns:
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
