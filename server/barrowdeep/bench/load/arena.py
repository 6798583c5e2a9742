"""A scratch world for bots, made with nothing but the content files any host can write."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from sqlalchemy import Connection

from barrowdeep.accounts import tokens
from barrowdeep.accounts.passwords import hash_password
from barrowdeep.accounts.service import add_account
from barrowdeep.content.catalogue import Content
from barrowdeep.content.effects import Ball, Bolt, Damage, flatten
from barrowdeep.content.loading import load_content
from barrowdeep.content.vocabulary import SUSTAINS
from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.characters.tables import MAX_EXP
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.player import Player, Whereabouts
from barrowdeep.store import checkpoints
from barrowdeep.store.database import Database
from barrowdeep.store.engines.address import Address
from barrowdeep.world.world import World

PLAYERS_A_FLOOR = 4
WAYSTONE = "waystone"
_QUIVERS = 6
_STAIRWELL_DEPTH = 10

# This keeps a bot alive and acting, on a floor that never slows for the wounded.
_CONTENT = """
[tuning]
turn_seconds = {turn}
deep_turn_seconds = {turn}
monster_limit = 80
danger_slowdown = 1
repopulation_seconds = 1

# A spell that waits in the queue may find its mana drained, and a faint lasts many seconds.
[status.fainted]
prevented_by = "free_action"

[race.bot]
name = "Bot"
description = "Cannot be killed or stopped."
hit_die = 100000
body_weight = 3000
classes = ["warrior", "ranger"]
stats = {{ str = 20, int = 20 }}
powers.bonus = {{ speed = {speed}, light = 2, skill = 100, to_dam = 30 }}
powers.resists = ["fire", "cold", "acid", "lightning"]
powers.traits = {traits}

[category.waystone]
name = "Waystone~"
glyph = "*"
roomless = true  # and so not to be stolen
verb = "invoke"

[item.waystone]
name = "Waystone~"
category = "waystone"
recharge = 1
effects = [{{ kind = "change_floor", either_way = true }}]

[dungeon.stairwell]
name = "The Stairwell"
description = "For load tests."
first_depth = 1
last_depth = 99
laws = ["no_hunger", "private"]
ground = "floor"
wall = "granite"
builders = {{ rooms = 3, cave = 1 }}
monsters = 70
"""
_TRAITS = [
    "free_action",
    "fearless",
    "never_blind",
    "never_confused",
    "hold_life",
    "levitation",
    "mana_regeneration",
    *SUSTAINS.values(),
]
_DUNGEON = """
[dungeon.arena_{number}]
name = "Arena {number}"
description = "For load tests."
first_depth = {first}
last_depth = {last}
laws = ["no_hunger"]
ground = "floor"
wall = "granite"
builders = {{ rooms = 3, cave = 1 }}
monsters = 70
wanderer_turns = 10
inhabitants = {inhabitants}
"""


@dataclass(frozen=True)
class Arena:
    depths: range = range(0)
    """One floor at each. More players than that get further dungeons like it."""
    hasted: bool = False
    """Whether bots are ready every 83 ms even in a fight, or like anyone else, every 450."""
    awake_one_in: int = 3
    ranged: bool = False
    """Whether all monsters cast or breathe, and the bots have spells and bows."""
    towns: tuple[str, ...] | None = ()
    """With no depths, the bots are spread over these. None is every town and the overland."""
    climbers: bool = False
    """Whether there are as many bots again, each on the stairs of a dungeon of its own."""


@contextmanager
def scratch_world(
    data: Path, content: Content, address: Address | None = None
) -> Iterator[tuple[World, Database]]:
    """A new world to arrange, saved in `data` on leaving."""
    world, database = World(content, Random(1)), Database(address or data / "world.db", data=data)
    world.journal.artifacts.update(world.artifacts.records)
    try:
        yield world, database
        if checkpoint := checkpoints.Checkpointer(world, 0).take():
            database.call(checkpoints.write, checkpoint)
    finally:
        database.close()


def build(
    arena: Arena, data: Path, players: int, address: Address | None = None
) -> list[tuple[str, str]]:
    """Saves a world in `data`, and returns each bot's token and character, climbers last."""
    floors = -(-players // PLAYERS_A_FLOOR)
    dungeons = -(-floors // len(arena.depths)) if arena.depths else 0
    content = _write_content(arena, data / "content", dungeons)
    password_hash = hash_password(secrets.token_urlsafe())
    names = [f"Bot{number}" for number in range(players * (1 + arena.climbers))]
    with scratch_world(data, content, address) as (world, database):
        accounts = database.call(_open_accounts, names, password_hash)
        squares = _town_squares(world, arena)
        for number, (name, (account_id, _)) in enumerate(zip(names, accounts, strict=True)):
            player = _bot(world, arena, account_id, name)
            if number >= players:
                _put_on_stairs(world, player)
            elif squares:
                player.whereabouts = squares[number % len(squares)]
            else:
                dungeon, floor = divmod(number // PLAYERS_A_FLOOR, len(arena.depths))
                player.whereabouts = Whereabouts(f"arena_{dungeon}", arena.depths[floor])
                world.enter(player)
                world.withdraw(player)
        for made in world.floors:
            for monster in list(made.monsters)[:: arena.awake_one_in]:
                monster.sleep = 0
    return [(token, name) for (_, token), name in zip(accounts, names, strict=True)]


def _open_accounts(
    connection: Connection, names: list[str], password_hash: str
) -> list[tuple[int, str]]:
    ids = [add_account(connection, name, password_hash).id for name in names]
    return [(account_id, tokens.issue(connection, account_id)) for account_id in ids]


def _town_squares(world: World, arena: Arena) -> list[Whereabouts]:
    """All their plain squares, in no order."""
    towns = world.content.towns
    overland = world.content.overland
    surface = (
        [overland.id, *(it for it in overland.sites.values() if it in towns)] if overland else []
    )
    squares = []
    for town_id in surface if arena.towns is None else arena.towns:
        floor = world.floors.at(towns[town_id])
        for cell in filter(floor.is_plain, range(floor.grid.size)):
            y, x = divmod(cell, floor.grid.width)
            squares.append(Whereabouts(town_id, 0, floor.serial, x, y))
    world.rng.shuffle(squares)
    return squares


def _put_on_stairs(world: World, player: Player) -> None:
    player.whereabouts = Whereabouts("stairwell", _STAIRWELL_DEPTH)
    world.enter(player)
    floor = player.floor
    floor.move(player, floor.cells_where(lambda terrain: terrain.stairs == "down")[0])
    world.withdraw(player)


def _write_content(arena: Arena, directory: Path, dungeons: int) -> Content:
    speed, turn = (4, 0.5) if arena.hasted else (0, 0.45)
    text = _CONTENT.format(traits=json.dumps(_TRAITS), speed=speed, turn=turn)
    inhabitants = "{ ranged = 100 }" if arena.ranged else "{}"
    for number in range(dungeons):
        text += _DUNGEON.format(
            number=number, first=arena.depths[0], last=arena.depths[-1], inhabitants=inhabitants
        )
    for kind in load_content().monsters.values() if arena.ranged else ():
        if kind.abilities:
            tags = json.dumps([*sorted(kind.tags), "ranged"])
            text += f"[monster.{kind.id}]\nnotice = 20\ntags = {tags}\n"
    directory.mkdir()
    (directory / "arena.toml").write_text(text, encoding="utf-8")
    return load_content(directory)


def _bot(world: World, arena: Arena, account_id: int, name: str) -> Player:
    content = world.content
    class_ = content.classes["ranger" if arena.ranged else "warrior"]
    player = world.create_character(account_id, name, content.races["bot"], class_)
    custody.create(making.plain_item(content, world.rng, content.items[WAYSTONE]), player.pack)
    if arena.ranged:
        _arm(world, player)
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana
    return player


def _arm(world: World, player: Player) -> None:
    """Every bolt and ball the class can learn, their books, and arrows."""
    content = world.content
    set_exp(player, MAX_EXP)
    books = set()
    for spell in content.spells.values():
        harms = isinstance(spell.effects[0], Ball | Bolt) and any(
            isinstance(effect, Ball | Damage) for effect in flatten(spell.effects)
        )
        if harms and player.class_.id in spell.classes:
            player.knowledge.learn_spell(spell.id)
            books.add(spell.book)
    for book in sorted(books):
        custody.create(making.plain_item(content, world.rng, content.items[book]), player.pack)
    arrows = next(item for item in player.pack.items if item.category.id == "arrow")
    for _ in range(_QUIVERS):
        custody.create(replace(arrows, count=arrows.stack_limit), player.pack)
