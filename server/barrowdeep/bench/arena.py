"""A scratch world for bots, made with nothing but the content files any host can write."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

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
from barrowdeep.world.world import World

PLAYERS_A_FLOOR = 4
_QUIVERS = 6

# Speed 5 makes a bot ready every 83 ms even in a fight. The rest keeps it alive and acting, on a
# floor that never slows for the wounded.
_CONTENT = """
[tuning]
deep_turn_seconds = 0.5
monster_limit = 80
danger_slowdown = 1

[race.bot]
name = "Bot"
description = "Cannot be killed or stopped."
hit_die = 100000
body_weight = 3000
classes = ["warrior", "ranger"]
stats = {{ str = 20, int = 20 }}
powers.bonus = {{ speed = 4, light = 2, skill = 100, to_dam = 30 }}
powers.resists = ["fire", "cold", "acid", "lightning"]
powers.traits = {traits}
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
    depths: range
    """One floor at each. More players than that get further dungeons like it."""
    awake_one_in: int
    ranged: bool
    """Whether all monsters cast or breathe, and the bots have spells and bows."""


@contextmanager
def scratch_world(data: Path, content: Content) -> Iterator[tuple[World, Database]]:
    """A new world to arrange, saved in `data` on leaving."""
    world, database = World(content, Random(1)), Database(data / "world.db")
    world.journal.artifacts.update(world.artifacts.records)
    try:
        yield world, database
        if checkpoint := checkpoints.Checkpointer(world, 0).take():
            database.call(checkpoints.write, checkpoint)
    finally:
        database.close()


def build(arena: Arena, data: Path, players: int) -> list[tuple[str, str]]:
    """Saves a world in `data`, and returns each bot's token and character."""
    floors = -(-players // PLAYERS_A_FLOOR)
    content = _write_content(arena, data / "content", -(-floors // len(arena.depths)))
    password_hash = hash_password(secrets.token_urlsafe())
    seats = []
    with scratch_world(data, content) as (world, database):
        for number in range(players):
            account = database.call(add_account, f"Bot{number}", password_hash)
            player = _bot(world, arena, account.id, account.name)
            dungeon, floor = divmod(number // PLAYERS_A_FLOOR, len(arena.depths))
            player.whereabouts = Whereabouts(f"arena_{dungeon}", arena.depths[floor])
            world.enter(player)
            world.withdraw(player)
            seats.append((database.call(tokens.issue, account.id), player.name))
        for made in world.floors:
            for monster in list(made.monsters)[:: arena.awake_one_in]:
                monster.sleep = 0
    return seats


def _write_content(arena: Arena, directory: Path, dungeons: int) -> Content:
    text = _CONTENT.format(traits=json.dumps(_TRAITS))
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
