"""What lives and lies on a new floor."""

from collections.abc import Sequence

from barrowdeep.content.dice import one_in, percent
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.arrival import away_from_landings, is_near_landing
from barrowdeep.generation.feelings import OUT_OF_DEPTH
from barrowdeep.generation.layout import Layout, Spot
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import loot
from barrowdeep.rules.monsters import spawning
from barrowdeep.rules.player import Player

_DRAWS_FOR_A_UNIQUE = 400


def populate(floor: Floor, dungeon: Dungeon, layout: Layout, arrivals: Sequence[Player]) -> None:
    rng, depth, tuning = floor.rng, floor.depth, floor.tuning
    anywhere = layout.open_cells
    lairs = away_from_landings(floor, anywhere)
    for spot in layout.spots:
        walled_in = spot.cell in layout.enclosed
        _fill_spot(floor, spot, guarded=walled_in or not is_near_landing(floor, spot.cell))

    if (boss := _boss(floor, dungeon, arrivals)) and (cell := _free_lair(floor, lairs)):
        spawning.spawn_with_company(floor, boss, cell)
    wanted = len(floor.monsters) + dungeon.monsters.roll(rng, depth)
    unique = _unique(floor, arrivals) if percent(rng, tuning.unique_percent) else None
    if unique and (cell := _free_lair(floor, lairs)):
        spawning.spawn_with_company(floor, unique, cell)
    stray = _stray(floor) if percent(rng, tuning.stray_percent) else None
    if stray and (cell := _free_lair(floor, lairs)):
        spawning.spawn(floor, stray, cell)
    for _ in range(2 * wanted):
        if len(floor.monsters) >= wanted or not spawning.has_room(floor):
            break
        cell, kind = rng.choice(lairs), spawning.choose_inhabitant(floor)
        if kind and floor.grid.is_free(cell):
            spawning.spawn_with_company(floor, kind, cell)

    for _ in range(dungeon.items.roll(rng, depth)):
        loot.place_item(floor, int(rng.choice(anywhere)), depth)
    for _ in range(dungeon.gold.roll(rng, depth)):
        loot.place_gold(floor, int(rng.choice(anywhere)), depth)


def _free_lair(floor: Floor, lairs: list[int]) -> int | None:
    free = [cell for cell in lairs if floor.grid.is_free(cell)]
    return floor.rng.choice(free) if free else None


def _boss(floor: Floor, dungeon: Dungeon, arrivals: Sequence[Player]) -> MonsterKind | None:
    boss = floor.content.monsters.get(dungeon.boss or "")
    if boss and floor.depth == dungeon.last_depth and spawning.may_appear(floor, boss, arrivals):
        return boss if one_in(floor.rng, boss.rarity) else None
    return None


def _unique(floor: Floor, arrivals: Sequence[Player]) -> MonsterKind | None:
    """Drawn as any inhabitant is, so that it suits the dungeon and the depth."""
    draws = (spawning.choose_inhabitant(floor, arrivals) for _ in range(_DRAWS_FOR_A_UNIQUE))
    return next((kind for kind in draws if kind and kind.unique), None)


def _stray(floor: Floor) -> MonsterKind | None:
    """From far deeper down. The bound spares the first four floors, and loosens with depth."""
    least, most = floor.depth + OUT_OF_DEPTH, 2 * floor.depth + 5
    roaming = floor.content.roaming_monsters
    kinds = [kind for kind in roaming if least <= kind.level <= most and not kind.unique]
    weights = [1 / kind.rarity / (1 + kind.level - least) for kind in kinds]
    return floor.rng.choices(kinds, weights)[0] if kinds else None


def _fill_spot(floor: Floor, spot: Spot, guarded: bool) -> None:
    depth = floor.depth + (spot.deeper or 0)
    if guarded and spot.deeper is not None and floor.grid.is_free(spot.cell):
        kind = spawning.choose_monster(floor, depth, spot.tag)
        if kind:
            spawning.spawn(floor, kind, spot.cell)
    if spot.loot == "gold":
        loot.place_gold(floor, spot.cell, depth)
    elif spot.loot:
        loot.place_item(floor, spot.cell, depth, spot.loot)
