"""Making a floor from a drawn map: a town, the overland, or a fixed floor of a dungeon."""

from random import Random

import numpy as np

from barrowdeep.content.places import Dungeon, Town, rows_of
from barrowdeep.grid.lines import ways_to
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.items.containers import Stock
from barrowdeep.rules.realm import Realm

# Entrances in the wild keep this far from towns and from each other, where there is room.
_SITE_GAPS = (7, 4, 2, 1)


def make_town_floor(realm: Realm, serial: int, town: Town, rng: Random, tick: int = 0) -> Floor:
    floor = make_drawn_floor(realm, serial, town, 0, town, rng, tick)
    for symbol, place_id in town.sites.items():
        floor.sites[floor.grid.cell_at(*town_square(town, symbol)) or 0] = place_id
    if town.sites:
        _scatter_entrances(floor, realm.seed, realm.entrances.setdefault(town.id, {}))
    return floor


def make_drawn_floor(
    realm: Realm,
    serial: int,
    place: Town | Dungeon,
    depth: int,
    drawing: Town,
    rng: Random,
    tick: int = 0,
) -> Floor:
    content, legend = realm.content, drawing.whole_legend
    numbers = [
        [content.terrain_number[legend[symbol]] for symbol in row] for row in rows_of(drawing.map)
    ]
    boundary = content.terrain_number[content.tuning.roles.boundary]
    framed = np.pad(np.array(numbers, np.uint8), 1, constant_values=boundary)
    terrain = framed.ravel()
    grid = make_grid(
        content, framed.shape[1], terrain, np.ones_like(terrain), np.zeros_like(terrain)
    )
    floor = Floor(realm, serial, place, depth, grid, rng, tick)
    floor.theme = drawing
    floor.laws |= drawing.laws
    floor.start = grid.cell_at(*town_square(drawing))
    open_shops(floor)
    return floor


def open_shops(floor: Floor) -> None:
    """They are empty until their first turnover."""
    for cell in floor.cells_where(lambda kind: kind.shop):
        shop = floor.content.shops[floor.terrain_at(cell).shop or ""]
        floor.shops[shop.id] = Stock(floor, shop, floor.rng.choice(shop.owners))


def town_square(town: Town, symbol: str = "@") -> tuple[int, int]:
    """Where characters arrive, or where another symbol is, as x and y."""
    rows = rows_of(town.map)
    y, x = divmod("".join(rows).index(symbol), len(rows[0]))
    return x + 1, y + 1


def _scatter_entrances(floor: Floor, seed: int, settled: dict[str, tuple[int, int]]) -> None:
    """Each stays where `settled` has it, unless the map is redrawn so that it cannot be there."""
    grid, on_foot = floor.grid, ways_to(floor.grid, [floor.start or 0])

    def suits(dungeon: Dungeon, cell: int) -> bool:
        free = cell in on_foot and cell not in floor.sites
        return free and floor.terrain_at(cell).id in dungeon.wild

    homeless = []
    for dungeon in floor.content.dungeons.values():
        is_native = dungeon.land == floor.place.land
        if is_native and dungeon.wild and dungeon.id not in floor.sites.values():
            cell = grid.cell_at(*settled[dungeon.id]) if dungeon.id in settled else None
            if cell and suits(dungeon, cell):
                floor.sites[cell] = dungeon.id
            else:
                homeless.append(dungeon)
    for dungeon in homeless:
        cells = [cell for cell in sorted(on_foot) if floor.terrain_at(cell).id in dungeon.wild]
        Random(f"{seed}:{dungeon.id}").shuffle(cells)
        spaced = (
            cell
            for gap in _SITE_GAPS
            for cell in cells
            if all(grid.distance(cell, other) >= gap for other in floor.sites)
        )
        if cell := next(spaced, None):
            floor.sites[cell] = dungeon.id
            settled[dungeon.id] = (cell % grid.width, cell // grid.width)
