"""Making a dungeon floor, and unmaking it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from barrowdeep.content.places import Dungeon
from barrowdeep.generation.arrival import landing
from barrowdeep.generation.feelings import feeling_of
from barrowdeep.generation.layout import lay_out
from barrowdeep.generation.population import populate
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.items import custody
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Realm

__all__ = ["dismantle", "landing", "make_dungeon_floor"]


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
        populate(floor, dungeon, layout, arrivals)
        floor.feeling = feeling_of(floor, layout)
    except Exception:
        dismantle(floor)
        raise
    return floor


def dismantle(floor: Floor) -> None:
    """Gives the floor's artifacts and uniques back to the world."""
    for container in floor.containers():
        for item in container.items:
            if item.artifact:
                custody.destroy(item, container)
    for monster in list(floor.monsters):
        floor.remove(monster)
