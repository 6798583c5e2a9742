"""Checking the terrain that a dungeon's layout fields name."""

from collections.abc import Iterable

from barrowdeep.content.checks.checker import MOST_ON_A_FLOOR, Checker, is_plain, is_solid
from barrowdeep.content.places import Dungeon, Terrain


def _can_be_spread(kind: Terrain) -> bool:
    return is_plain(kind) or is_solid(kind) or bool(kind.effects)


def check_layout(checker: Checker, dungeon: Dungeon) -> None:
    spread: dict[str, Iterable[str | None]] = {
        "patches": dungeon.patches,
        "last_patches": dungeon.last_patches,
        "scatter": dungeon.scatter,
        "expanse": [dungeon.expanse],
    }
    for field, ids in spread.items():
        checker.is_terrain(field, _can_be_spread, "plain ground, harmful ground or a wall", *ids)
    checker.is_terrain("masonry", is_solid, "impassable", dungeon.masonry)
    checker.is_terrain("pillar", is_solid, "impassable", dungeon.pillar)
    # Paths and fords are what keep a floor in one piece.
    for field in ("paving", "shore"):
        checker.is_terrain(field, is_plain, "plain ground", getattr(dungeon, field))
    checker.is_terrain(
        "hidden_ways",
        lambda kind: kind.opens_to or kind.illusion,
        "a door or an illusion",
        *dungeon.hidden_ways,
    )
    checker.require(
        sum(dungeon.hidden_ways.values()) <= MOST_ON_A_FLOOR,
        "hidden_ways",
        f"must come to at most {MOST_ON_A_FLOOR}",
    )
    checker.refers("glowing", checker.content.terrain, *dungeon.glowing)
