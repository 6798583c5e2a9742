"""Floors to and from their documents."""

from random import Random

import msgspec
import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Town
from barrowdeep.generation.town import make_town_floor, open_shops, town_square
from barrowdeep.grid.grid import LIT, Grid
from barrowdeep.rules.floor import Floor, make_grid
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.space.memory import Glimpse, Memory
from barrowdeep.rules.space.squares import pile_near, random_square, standing_room
from barrowdeep.store.errors import DamagedError
from barrowdeep.store.forms.documents import (
    Charter,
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
    encode_bytes,
)
from barrowdeep.store.forms.items import load_items, save_items
from barrowdeep.world.world import World


def save_life(world: World, floor: Floor, monsters: dict[int, msgspec.Raw]) -> dict[str, object]:
    """A `Life`. `monsters` holds each as last saved, so that most cost nothing to save again.

    It is keyed by `id`, or it would keep its floor alive. `astir` holds the dead until they are
    struck out here, so no id is used twice.
    """
    # Were the server to stop now, those present would have logged out here.
    holds = floor.holds | {
        player.id: world.floors.hold_time(floor) for player in floor.players if floor.depth
    }
    for monster in floor.astir if monsters else floor.monsters:
        if monster in floor.monsters:
            monsters[id(monster)] = msgspec.Raw(encode_bytes(_save_monster(monster)))
        else:
            monsters.pop(id(monster), None)
    floor.astir = {monster: None for monster in floor.astir if monster.alarm.entry}
    return {
        "tick": floor.clock.now,
        "brood": floor.brood,
        "holds": holds,
        "monsters": list(monsters.values()),
    }


def _save_monster(monster: Monster) -> SavedMonster:
    return SavedMonster(
        monster.kind.id,
        monster.cell,
        monster.hp,
        monster.max_hp,
        monster.sleep,
        monster.notice,
        monster.strongest_foe,
        monster.wounds or None,
        monster.statuses or None,
        save_items(monster.pack.items) if monster.pack.items else None,
        monster.speed_change,
        monster.company,
        monster.likeness,
    )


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
        _save_charter(floor) if floor.depth else None,
    )


def _save_charter(floor: Floor) -> Charter:
    laws = sorted(floor.laws - floor.place.laws)
    return Charter(
        floor.theme.id, laws, floor.exp_percent, floor.made_at, floor.start, floor.commanding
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
    if missing := {"life", "contents", "ground" if depth else "life"} - parts.keys():
        raise DamagedError(f"The floor {place_id}:{depth}", f"it has no {min(missing)} document")
    life = decode(content, parts["life"], Life)
    if depth:
        dungeon = defined(content.dungeons, place_id, "dungeon")
        grid = _load_grid(content, decode(content, parts["ground"], Ground))
        floor = Floor(world, serial, dungeon, depth, grid, rng, life.tick)
        open_shops(floor)
    else:
        town = defined(content.towns, place_id, "town")
        floor = make_town_floor(world, serial, town, rng, life.tick)
    floor.brood, floor.holds = life.brood, life.holds
    _load_contents(floor, decode(content, parts["contents"], Contents))
    for saved in life.monsters:
        if cell := saved.cell if depth else _room_in_town(floor, saved.cell):
            floor.add_monster(_load_monster(floor, saved), cell)
    return floor


def _load_grid(content: Content, ground: Ground) -> Grid:
    layers = (ground.terrain, ground.lit, ground.rooms)
    return make_grid(content, ground.width, *(np.frombuffer(it.data, np.uint8) for it in layers))


def _room_in_town(floor: Floor, cell: int) -> int | None:
    """The town may have been redrawn since."""
    return standing_room(floor, cell) if floor.grid.is_inside(cell) else random_square(floor)


def _load_monster(floor: Floor, saved: SavedMonster) -> Monster:
    content = floor.content
    monster = Monster(
        content,
        defined(content.monsters, saved.kind, "monster"),
        saved.max_hp,
        saved.sleep,
        saved.likeness,
    )
    monster.hp, monster.notice, monster.strongest_foe = saved.hp, saved.notice, saved.strongest_foe
    monster.wounds, monster.statuses = saved.wounds or {}, saved.statuses or {}
    monster.speed_change, monster.company = saved.speed_change, saved.company
    for spell in saved.likeness.spells if saved.likeness else ():
        defined(content.spells, spell, "spell")
    for status in monster.statuses:
        defined(content.statuses, status, "status")
    monster.pack.items = load_items(content, saved.items or ())
    monster.refresh()
    return monster


def _load_contents(floor: Floor, saved: Contents) -> None:
    content = floor.content
    # These belong to the ground, which in a town is drawn afresh.
    if floor.depth:
        floor.hidden = {
            cell: defined(content.terrain, real, "terrain") for cell, real in saved.hidden.items()
        }
        floor.locks, floor.enclosed = saved.locks, set(saved.enclosed)
    if charter := saved.charter:
        floor.theme = content.variants.get(charter.theme) or defined(
            content.places, charter.theme, "dungeon"
        )
        floor.laws |= set(charter.laws)
        floor.exp_percent, floor.made_at = charter.exp_percent, charter.made_at
        floor.start, floor.commanding = charter.start, charter.commanding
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
    cell = grid.cell_at(heap.x, heap.y) or grid.cell_at(*town_square(floor.place)) or 0
    return cell if floor.terrain_at(cell).passable else pile_near(floor, cell).cell


def load_memory(floor: Floor, body: str) -> Memory:
    items = floor.content.items
    saved = decode(floor.content, body, SavedMemory)
    piles = {
        cell: Glimpse(items[kind], *rest)
        for cell, (kind, *rest) in saved.piles.items()
        if kind in items
    }
    # The sight kernel writes to it without checking bounds.
    if len(saved.terrain.data) != floor.grid.size:
        raise DamagedError(f"A map of {floor.place.id}:{floor.depth}", "it is the wrong size")
    return Memory(bytearray(saved.terrain.data), piles)
