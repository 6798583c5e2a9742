"""Making a dungeon floor, and unmaking it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from barrowdeep.content.dice import percent
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.feelings import feeling_of
from barrowdeep.generation.layout import Layout, lay_out
from barrowdeep.generation.population import populate
from barrowdeep.generation.themes import theme_at, variant_at
from barrowdeep.generation.town import make_drawn_floor, open_shops
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.items import custody
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Realm


def make_dungeon_floor(
    realm: Realm,
    serial: int,
    dungeon: Dungeon,
    depth: int,
    rng: Random,
    arrivals: Sequence[Player] = (),
    now: float = 0,
    plenty: float = 1,
) -> Floor:
    """`arrivals` decide which uniques may be there; with none, any that is not alive elsewhere."""
    content = realm.content
    for fixed in dungeon.fixed_floors:
        if fixed.depth == depth:
            return make_drawn_floor(realm, serial, dungeon, depth, content.towns[fixed.map], rng)
    variant = variant_at(content, dungeon, depth, rng)
    theme = variant or theme_at(content, dungeon, depth, realm.seed, now)
    layout = lay_out(content, dungeon, depth, rng, theme=theme)
    grid = make_grid(
        content, layout.width, layout.terrain, layout.lit.astype(np.uint8), layout.rooms
    )
    floor = Floor(realm, serial, dungeon, depth, grid, rng)
    floor.theme, floor.expected, floor.plenty = theme, arrivals, plenty
    floor.hidden = {cell: content.terrain[real] for cell, real in layout.hidden.items()}
    floor.locks = dict(layout.locks)
    floor.enclosed = set(layout.enclosed)
    floor.laws |= variant.laws if variant else set()
    _decree(floor, dungeon, layout)
    _furnish(floor, dungeon, layout)
    try:
        populate(floor, theme, layout, arrivals)
        floor.feeling = feeling_of(floor, layout)
    except Exception:
        dismantle(floor)
        raise
    floor.expected = ()
    return floor


def _decree(floor: Floor, dungeon: Dungeon, layout: Layout) -> None:
    """The laws and the worth of this one floor."""
    floor.exp_percent += dungeon.exp_percent_per_floor * (floor.depth - dungeon.first_depth)
    if layout.vault and layout.vault.anchors:
        floor.laws |= {"vaults_anchor"}
    for rule in floor.tuning.floor_laws:
        if (
            rule.land == dungeon.land
            and floor.depth >= rule.from_depth
            and rule.law not in floor.laws
            and percent(floor.rng, rule.percent)
        ):
            floor.laws |= {rule.law}
            floor.exp_percent += rule.exp


def _furnish(floor: Floor, dungeon: Dungeon, layout: Layout) -> None:
    rng = floor.rng
    if dungeon.shops and percent(rng, dungeon.shop_percent):
        cell = int(rng.choice(layout.open_cells))
        floor.set_terrain([cell], rng.choice(dungeon.shops))
        layout.open_cells = layout.open_cells[layout.open_cells != cell]
        open_shops(floor)
    if "one_way" in dungeon.laws:
        floor.start = _start(floor, dungeon, layout)


def _start(floor: Floor, dungeon: Dungeon, layout: Layout) -> int:
    """With few exits, well away from them. With a prize to carry back, on the stairs."""
    stairs = floor.cells_where(lambda terrain: terrain.stairs)
    if dungeon.prize and floor.depth == dungeon.last_depth:
        return stairs[0]
    tried = [int(floor.rng.choice(layout.open_cells)) for _ in range(3 if dungeon.exits else 1)]
    return max(tried, key=lambda cell: min(floor.grid.distance(cell, way) for way in stairs))


def dismantle(floor: Floor) -> None:
    """Gives the floor's artifacts and uniques back to the world."""
    for container in floor.containers():
        for item in container.items:
            if item.artifact:
                custody.destroy(item, container)
    for monster in list(floor.monsters):
        floor.remove(monster)
