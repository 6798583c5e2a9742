"""Putting treasure on the floor."""

from barrowdeep.content.dice import one_in, percent
from barrowdeep.content.monsters import Drops, MonsterKind, Quality
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Container, Pile
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.squares import pile_near

SOMEONE = 0
"""In `Pile.left_by`: a character, but which is not known."""


def place(floor: Floor, cell: int, draft: Item) -> Item:
    return custody.create(draft, pile_near(floor, cell, spread=True))


def place_item(floor: Floor, cell: int, depth: int, quality: Quality = "plain") -> Item:
    ledger = floor.realm.artifacts if floor.depth else None
    return place(floor, cell, making.random_item(floor.content, floor.rng, depth, quality, ledger))


def place_gold(floor: Floor, cell: int, depth: int) -> Item:
    return place(floor, cell, making.gold(floor.content, floor.rng, depth))


def place_drops(floor: Floor, cell: int, depth: int, drops: Drops) -> list[Item]:
    rng = floor.rng
    placed = []
    for _ in range(drops.count.roll(rng) if percent(rng, drops.chance) else 0):
        either = drops.only is None and drops.quality == "plain"
        if drops.only == "gold" or (either and one_in(rng, 2)):
            placed.append(place_gold(floor, cell, depth))
        else:
            placed.append(place_item(floor, cell, depth, drops.quality))
    return placed


def place_kill_loot(floor: Floor, cell: int, kind: MonsterKind) -> list[Item]:
    """A boss's own prize comes first in the list."""
    placed = []
    if prize := _boss_prize(floor, kind):
        placed.append(place(floor, cell, prize))
    if kind.drops:
        placed += place_drops(
            floor, cell, max(floor.depth, (floor.depth + kind.level) // 2), kind.drops
        )
    return placed


def _boss_prize(floor: Floor, kind: MonsterKind) -> Item | None:
    content, rng = floor.content, floor.rng
    if not (dungeon := content.bosses.get(kind.id)):
        return None
    artifact = content.artifacts.get(dungeon.artifact or "")
    if (
        artifact
        and floor.realm.artifacts.is_free(artifact)
        and one_in(rng, floor.tuning.boss_artifact_one_in)
    ):
        return making.artifact_item(content, rng, artifact)
    return making.plain_item(
        content, rng, content.items[rng.choice(floor.tuning.roles.stat_potions)]
    )


def set_down(
    item: Item, source: Container, pile: Pile, left_by: int, count: int | None = None
) -> Item:
    pile.left_by.add(left_by)
    return custody.move(item, source, pile, count)


def spill(source: Container, floor: Floor, cell: int, left_by: int = SOMEONE) -> None:
    if source.items:
        pile = pile_near(floor, cell)
        for item in source.items:
            set_down(item, source, pile, left_by)
