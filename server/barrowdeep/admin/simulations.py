"""Running the game's own generation and loot in a scratch world, to see what content does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from barrowdeep.admin.control import AdminError
from barrowdeep.admin.lookup import named
from barrowdeep.content.catalogue import Content
from barrowdeep.content.grammar import stat_text
from barrowdeep.content.items import Artifact
from barrowdeep.generation.arrival import landing
from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.rules.characters.experience import exp_to_advance
from barrowdeep.rules.characters.tables import MAX_STAT, MIN_STAT
from barrowdeep.rules.items import custody, loot, making
from barrowdeep.world.journal import Journal
from barrowdeep.world.world import World

Json = dict[str, Any]


def floors(
    content: Content, dungeon_name: str, depth: int | None, count: int, seed: int | None
) -> Iterator[Json]:
    dungeon, world = named(content.dungeons, dungeon_name, "dungeon"), World(content, Random(seed))
    depth = dungeon.last_depth if depth is None else depth
    if not dungeon.first_depth <= depth <= dungeon.last_depth:
        raise AdminError(
            f"{dungeon.name} has depths {dungeon.first_depth} to {dungeon.last_depth}."
        )
    for serial in range(count):
        floor = make_dungeon_floor(world, serial + 1, dungeon, depth, world.rng)
        uniques = [monster.kind for monster in floor.monsters if monster.kind.unique]
        yield {
            "feeling": floor.feeling,
            "boss": any(kind.id in content.bosses for kind in uniques),
            "uniques": [kind.name for kind in uniques],
            "monsters": len(floor.monsters),
        }
        dismantle(floor)
        world.journal = Journal()


def boss_kills(
    content: Content, dungeon_name: str, count: int, artifact_taken: bool, seed: int | None
) -> Iterator[Json]:
    dungeon, world = named(content.dungeons, dungeon_name, "dungeon"), World(content, Random(seed))
    if not dungeon.boss:
        raise AdminError(f"{dungeon.name} has no boss.")
    floor = make_dungeon_floor(world, 1, dungeon, dungeon.last_depth, world.rng)
    dismantle(floor)
    if artifact_taken and dungeon.artifact:
        _have_someone_hold(world, content.artifacts[dungeon.artifact])
    cell = landing(floor, "down" if dungeon.tower else "up") or 0
    for _ in range(count):
        for pile in list(floor.piles.values()):
            for item in pile.items:
                custody.destroy(item, pile)
        world.journal = Journal()
        prize, *rest = loot.place_kill_loot(floor, cell, content.monsters[dungeon.boss])
        found = [item.artifact for item in (prize, *rest) if item.artifact]
        yield {
            "artifacts": [artifact.name for artifact in found if artifact.id == dungeon.artifact],
            "stat_potion": prize.kind.id in content.tuning.roles.stat_potions,
            "other_items": len(rest),
            "other_artifacts": [
                artifact.name for artifact in found if artifact.id != dungeon.artifact
            ],
        }


def _have_someone_hold(world: World, artifact: Artifact) -> None:
    content = world.content
    race = next(iter(content.races.values()))
    holder = world.create_character(0, "", race, content.classes[race.classes[0]])
    for item in holder.pack.items:
        custody.destroy(item, holder.pack)
    custody.create(making.artifact_item(content, world.rng, artifact), holder.pack)


def _stat(typed: str) -> int:
    if written := re.fullmatch(r"18/([0-9]{1,3})|([0-9]{1,3})", typed.strip()):
        value = 18 + int(written[1]) if written[1] else int(written[2])
        if MIN_STAT <= value <= MAX_STAT:
            return value
    raise AdminError(f"A stat is 3 to 18, then 18/01 to 18/100 (or 19 to 118), not {typed!r}.")


def character(
    content: Content,
    race_name: str,
    class_name: str,
    level: int,
    strength: str | None,
    dexterity: str | None,
    weapon_name: str | None,
) -> Json:
    race, class_ = (
        named(content.races, race_name, "race"),
        named(content.classes, class_name, "class"),
    )
    if class_.id not in race.classes:
        raise AdminError(f"{race.name} {class_.name} is not a pairing that can be played.")
    world = World(content, Random(0))
    player = world.create_character(0, "", race, class_)
    player.level = level
    if strength is not None:
        player.stats["str"] = _stat(strength)
    if dexterity is not None:
        player.stats["dex"] = _stat(dexterity)
    if weapon_name is not None:
        weapons = {
            kind.id: kind
            for kind in content.items.values()
            if content.categories[kind.category].slot == "weapon"
        }
        weapon = making.plain_item(content, world.rng, named(weapons, weapon_name, "weapon"))
        for item in player.pack.items:
            if item.worn in (None, "weapon"):
                custody.destroy(item, player.pack)
        custody.create(replace(weapon, identified=True, worn="weapon"), player.pack)
    player.refresh()
    figures = player.figures
    return {
        "title": class_.titles[level - 1],
        "exp_to_advance": exp_to_advance(race, class_, level),
        "blows": figures.blows,
        "str": stat_text(figures.stats["str"]),
        "dex": stat_text(figures.stats["dex"]),
        "weapon": figures.weapon.kind.id if figures.weapon else None,
        "max_hp": figures.max_hp,
    }
