"""Making a dungeon floor: a layout, then what lives and lies in it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from barrowdeep.content.dice import one_in
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.feelings import feeling_of
from barrowdeep.generation.layout import Layout, Spot, lay_out
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.monsters import spawning
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Realm

# No monster starts this near the stairs that travellers arrive on.
_QUIET_RADIUS = 12


def make_dungeon_floor(
    realm: Realm,
    serial: int,
    dungeon: Dungeon,
    depth: int,
    rng: Random,
    arrivals: Sequence[Player] = (),
) -> Floor:
    """`arrivals` decide which uniques may be there; with none, any that is not alive elsewhere."""
    content = realm.content
    layout = lay_out(content, dungeon, depth, rng)
    grid = make_grid(
        content, layout.width, layout.terrain, layout.lit.astype(np.uint8), layout.rooms
    )
    floor = Floor(realm, serial, dungeon, depth, grid, rng)
    floor.hidden = {cell: content.terrain[real] for cell, real in layout.hidden.items()}
    floor.locks = dict(layout.locks)
    floor.enclosed = set(layout.enclosed)
    try:
        _populate(floor, dungeon, layout, arrivals)
    except Exception:
        dismantle(floor)
        raise
    floor.feeling = feeling_of(floor, layout)
    return floor


def landing(floor: Floor, stairs: str) -> int | None:
    """Everyone who comes by stairs arrives on the same ones, so that friends stay together."""
    return next(iter(floor.cells_where(lambda terrain: terrain.stairs == stairs)), None)


def dismantle(floor: Floor) -> None:
    """Gives the floor's artifacts and uniques back to the world."""
    for container in floor.containers():
        for item in container.items:
            if item.artifact:
                custody.destroy(item, container)
    for monster in list(floor.monsters):
        floor.remove(monster)


def _populate(floor: Floor, dungeon: Dungeon, layout: Layout, arrivals: Sequence[Player]) -> None:
    rng, depth = floor.rng, floor.depth
    anywhere = layout.open_cells
    lairs = _away_from_landings(floor, anywhere)
    for spot in layout.spots:
        _fill_spot(floor, spot, arrivals)

    boss = floor.content.monsters.get(dungeon.boss or "")
    if (
        boss
        and depth == dungeon.last_depth
        and spawning.may_appear(floor, boss, arrivals)
        and one_in(rng, boss.rarity)
    ):
        free = [cell for cell in lairs if floor.grid.is_free(cell)]
        spawning.spawn_with_company(floor, boss, rng.choice(free))

    wanted = len(floor.monsters) + dungeon.monsters.roll(rng, depth)
    for _ in range(2 * wanted):
        if len(floor.monsters) >= wanted or not spawning.has_room(floor):
            break
        cell, kind = rng.choice(lairs), spawning.choose_inhabitant(floor, arrivals)
        if kind and floor.grid.is_free(cell):
            spawning.spawn_with_company(floor, kind, cell)
    for _ in range(dungeon.items.roll(rng, depth)):
        loot.place_item(floor, int(rng.choice(anywhere)), depth)
    for _ in range(dungeon.gold.roll(rng, depth)):
        loot.place_gold(floor, int(rng.choice(anywhere)), depth)


def _away_from_landings(floor: Floor, cells: np.ndarray) -> list[int]:
    width = floor.grid.width
    far = cells
    for stairs in ("up", "down"):
        if cell := landing(floor, stairs):
            gap = np.maximum(
                np.abs(far % width - cell % width), np.abs(far // width - cell // width)
            )
            far = far[gap > _QUIET_RADIUS]
    lairs: list[int] = (far if len(far) else cells).tolist()
    return lairs


def _fill_spot(floor: Floor, spot: Spot, arrivals: Sequence[Player]) -> None:
    depth = floor.depth + (spot.deeper or 0)
    if spot.deeper is not None and floor.grid.is_free(spot.cell):
        kind = spawning.choose_monster(floor, depth, spot.tag, arrivals)
        if kind:
            spawning.spawn(floor, kind, spot.cell)
    if spot.loot == "gold":
        loot.place_gold(floor, spot.cell, depth)
    elif spot.loot:
        loot.place_item(floor, spot.cell, depth, spot.loot)
