"""Making a town from its drawn map."""

from random import Random

import numpy as np

from barrowdeep.content.places import Town, rows_of
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.items.containers import Stock
from barrowdeep.rules.realm import Realm


def make_town_floor(realm: Realm, serial: int, town: Town, rng: Random, tick: int = 0) -> Floor:
    """Its shops are empty until their first turnover."""
    content = realm.content
    number, legend = (
        content.terrain_number,
        town.legend | dict.fromkeys(("@", *town.sites), town.ground),
    )
    drawn = np.array(
        [[number[legend[symbol]] for symbol in row] for row in rows_of(town.map)], np.uint8
    )
    framed = np.pad(drawn, 1, constant_values=number[content.tuning.roles.boundary])
    terrain = framed.ravel()
    grid = make_grid(
        content, framed.shape[1], terrain, np.ones_like(terrain), np.zeros_like(terrain)
    )
    floor = Floor(realm, serial, town, 0, grid, rng, tick)
    for cell in floor.cells_where(lambda kind: kind.shop):
        shop = content.shops[floor.terrain_at(cell).shop or ""]
        floor.shops[shop.id] = Stock(floor, shop, rng.choice(shop.owners))
    return floor


def town_square(town: Town) -> tuple[int, int]:
    """Where characters arrive, as x and y."""
    rows = rows_of(town.map)
    y, x = divmod("".join(rows).index("@"), len(rows[0]))
    return x + 1, y + 1
