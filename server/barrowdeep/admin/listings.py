"""The content, as rows for `content show`."""

from collections.abc import Callable
from typing import Any

from barrowdeep.content.catalogue import Content
from barrowdeep.content.grammar import singular
from barrowdeep.rules.characters.schooling import spell_level
from barrowdeep.view.words.descriptions import describe_effects

Rows = list[dict[str, Any]]


def _dungeons(content: Content) -> Rows:
    return [
        {
            "id": dungeon.id,
            "name": dungeon.name,
            "first_depth": dungeon.first_depth,
            "last_depth": dungeon.last_depth,
            "boss": content.monsters[dungeon.boss].name if dungeon.boss else None,
            "artifact": content.artifacts[dungeon.artifact].name if dungeon.artifact else None,
            "advised_level": dungeon.advised_level,
            "laws": sorted(dungeon.laws),
        }
        for dungeon in content.dungeons.values()
        if "battlefield" not in dungeon.laws
    ]


def _monsters(content: Content) -> Rows:
    return [
        {
            "id": kind.id,
            "name": kind.name,
            "glyph": kind.glyph,
            "level": kind.level,
            "hp": kind.hp.mean(),
            "ac": kind.ac,
            "speed": kind.speed,
            "exp": kind.exp,
            "unique": kind.unique,
        }
        for kind in sorted(content.monsters.values(), key=lambda kind: kind.level)
    ]


def _items(content: Content) -> Rows:
    return [
        {
            "id": kind.id,
            "name": singular(kind.name),
            "category": kind.category,
            "depth": kind.depth,
            "cost": kind.cost,
            "weight": content.categories[kind.category].weight
            if kind.weight is None
            else kind.weight,
            "effect": describe_effects(content, kind.effects, 1),
        }
        for kind in content.items.values()
    ]


def _artifacts(content: Content) -> Rows:
    guards = {
        dungeon.artifact: content.monsters[boss].name for boss, dungeon in content.bosses.items()
    }
    for kind in content.monsters.values():
        guards |= {drop.artifact: kind.name for drop in kind.fixed_drops if drop.always}
    return [
        {
            "id": artifact.id,
            "name": artifact.name,
            "base": artifact.base,
            "depth": artifact.depth,
            "guarded_by": guards.get(artifact.id),
        }
        for artifact in content.artifacts.values()
    ]


def _spells(content: Content) -> Rows:
    rows = []
    for spell in content.spells.values():
        levels = {name: terms.level for name, terms in spell.classes.items()}
        for class_ in content.classes.values():
            if class_.profession and (level := spell_level(class_.profession, spell)):
                levels[class_.id] = level
        effect = describe_effects(content, spell.effects, min(levels.values(), default=1))
        rows.append(
            {
                "id": spell.id,
                "name": spell.name,
                "book": spell.book or None,
                "levels": levels,
                "effect": effect,
            }
        )
    return rows


def _classes(content: Content) -> Rows:
    return [
        {
            "id": class_.id,
            "name": class_.name,
            "hit_die": class_.hit_die,
            "exp_penalty": class_.exp_penalty,
            "casts_by": class_.casting.stat if class_.casting else None,
            "titles": list(class_.titles),
        }
        for class_ in content.classes.values()
    ]


def _races(content: Content) -> Rows:
    return [
        {
            "id": race.id,
            "name": race.name,
            "hit_die": race.hit_die,
            "exp_penalty": race.exp_penalty,
            "classes": list(race.classes),
        }
        for race in content.races.values()
    ]


LISTINGS: dict[str, Callable[[Content], Rows]] = {
    "dungeons": _dungeons,
    "monsters": _monsters,
    "items": _items,
    "artifacts": _artifacts,
    "spells": _spells,
    "classes": _classes,
    "races": _races,
}
