"""Floors to and from their documents."""

from random import Random

import numpy as np

from barrowdeep.content.places import Town
from barrowdeep.generation.town import make_town_floor, town_square
from barrowdeep.grid.grid import LIT
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.sight import Glimpse, Memory
from barrowdeep.rules.squares import pile_near
from barrowdeep.store.documents import (
    Contents,
    Ground,
    Life,
    SavedMemory,
    SavedMonster,
    SavedPile,
    SavedStock,
    Squares,
    decode,
    defined,
)
from barrowdeep.store.items import load_items, save_items
from barrowdeep.world.world import World


def save_life(world: World, floor: Floor) -> Life:
    # Were the server to stop now, those present would have logged out here.
    holds = floor.holds | {
        player.id: world.floors.hold_time(floor) for player in floor.players if floor.depth
    }
    monsters = [
        SavedMonster(
            monster.kind.id,
            monster.cell,
            monster.hp,
            monster.max_hp,
            monster.sleep,
            monster.notice,
            monster.strongest_foe,
            monster.wounds.copy() if monster.wounds else None,
            monster.statuses.copy() if monster.statuses else None,
            save_items(monster.pack.items) if monster.pack.items else None,
        )
        for monster in floor.monsters
    ]
    return Life(floor.clock.now, floor.brood, holds, monsters)


def save_contents(floor: Floor) -> Contents:
    width = floor.grid.width
    return Contents(
        [
            SavedPile(
                cell % width,
                cell // width,
                save_items(pile.items),
                pile.touched,
                sorted(pile.left_by),
            )
            for cell, pile in floor.piles.items()
        ],
        {
            shop: SavedStock(stock.owner.name, save_items(stock.items))
            for shop, stock in floor.shops.items()
        },
        {cell: terrain.id for cell, terrain in floor.hidden.items()},
        dict(floor.locks),
        sorted(floor.enclosed),
    )


def save_ground(floor: Floor) -> Ground:
    grid = floor.grid
    lit = (grid.flags_array & LIT > 0).tobytes()
    return Ground(
        grid.width,
        Squares(bytes(grid.terrain), floor.content),
        Squares(lit),
        Squares(grid.rooms.tobytes()),
    )


def save_memory(floor: Floor, memory: Memory) -> SavedMemory:
    piles = {cell: (seen.kind.id, seen.amount, seen.more) for cell, seen in memory.piles.items()}
    return SavedMemory(Squares(bytes(memory.terrain), floor.content), piles)


def load_floor(
    world: World, serial: int, place_id: str, depth: int, parts: dict[str, str]
) -> Floor:
    content, rng = world.content, Random(world.rng.getrandbits(64))
    place = defined(content.places, place_id, "dungeon" if depth else "town")
    life = decode(content, parts["life"], Life)
    if isinstance(place, Town):
        floor = make_town_floor(world, serial, place, rng, life.tick)
    else:
        ground = decode(content, parts["ground"], Ground)
        layers = (
            np.frombuffer(layer.data, np.uint8)
            for layer in (ground.terrain, ground.lit, ground.rooms)
        )
        floor = Floor(
            world, serial, place, depth, make_grid(content, ground.width, *layers), rng, life.tick
        )
    floor.brood, floor.holds = life.brood, life.holds
    _load_contents(floor, decode(content, parts["contents"], Contents))
    for saved in life.monsters:
        floor.add_monster(_load_monster(floor, saved), saved.cell)
    return floor


def _load_monster(floor: Floor, saved: SavedMonster) -> Monster:
    content = floor.content
    monster = Monster(
        content, defined(content.monsters, saved.kind, "monster"), saved.max_hp, saved.sleep
    )
    monster.hp, monster.notice, monster.strongest_foe = saved.hp, saved.notice, saved.strongest_foe
    monster.wounds, monster.statuses = saved.wounds or {}, saved.statuses or {}
    for status in monster.statuses:
        defined(content.statuses, status, "status")
    monster.pack.items = load_items(content, saved.items or ())
    monster.refresh()
    return monster


def _load_contents(floor: Floor, saved: Contents) -> None:
    content = floor.content
    floor.hidden = {
        cell: defined(content.terrain, real, "terrain") for cell, real in saved.hidden.items()
    }
    floor.locks, floor.enclosed = saved.locks, set(saved.enclosed)
    piles = list(saved.piles)
    for shop_id, shelves in saved.shops.items():
        if stock := floor.shops.get(shop_id):
            stock.items = load_items(content, shelves.items)
            stock.owner = next(
                (owner for owner in stock.shop.owners if owner.name == shelves.owner), stock.owner
            )
        else:
            piles.append(SavedPile(0, 0, shelves.items, floor.clock.now))
    for heap in piles:
        pile = floor.pile_at(_resting_place(floor, heap))
        pile.items += load_items(content, heap.items)
        pile.left_by.update(heap.left_by)
        pile.touched = heap.touched
        floor.pile_changed(pile)


def _resting_place(floor: Floor, heap: SavedPile) -> int:
    """A town may have been redrawn since; what lay in it moves rather than being lost."""
    grid = floor.grid
    if not isinstance(floor.place, Town):
        return heap.y * grid.width + heap.x
    cell = grid.cell_at(heap.x, heap.y) or grid.cell_at(*town_square(floor.place))
    return pile_near(floor, cell or 0).cell


def load_memory(floor: Floor, body: str) -> Memory:
    items = floor.content.items
    saved = decode(floor.content, body, SavedMemory)
    piles = {
        cell: Glimpse(items[kind], *rest)
        for cell, (kind, *rest) in saved.piles.items()
        if kind in items
    }
    return Memory(bytearray(saved.terrain.data), piles)
