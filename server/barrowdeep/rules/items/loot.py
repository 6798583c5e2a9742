"""Putting treasure on the floor."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import msgspec

from barrowdeep.content.dice import one_in, percent
from barrowdeep.content.items import ItemKind
from barrowdeep.content.monsters import Drops, FixedDrop, MonsterKind, Quality
from barrowdeep.content.vocabulary import MAIN_LAND
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Container, Pile
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.randarts import randomised
from barrowdeep.rules.items.relics import may_be_found
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import pile_near

_GRADES: tuple[Quality, ...] = get_args(Quality)
_PERCENT_PER_LUCK = 5

SOMEONE = 0
"""In `Pile.left_by`: a character, but which is not known."""


def place(floor: Floor, cell: int, draft: Item) -> Item:
    return custody.create(draft, pile_near(floor, cell, spread=True))


def place_item(floor: Floor, cell: int, depth: int, quality: Quality = "plain") -> Item:
    content, rng = floor.content, floor.rng
    ledger = floor.realm.artifacts if "peaceful" not in floor.laws else None
    draft = making.random_item(content, rng, depth, quality, ledger, floor.theme.land)
    if draft.artifact and not may_be_found(floor.players or floor.expected, draft.artifact):
        draft = _lesser_artifact(floor, draft.kind)
    return place(floor, cell, draft)


def _lesser_artifact(floor: Floor, kind: ItemKind) -> Item:
    plain = making.plain_item(floor.content, floor.rng, kind)
    return replace(randomised(floor.content, floor.rng, plain), identified=False)


def place_kind(floor: Floor, cell: int, kind: ItemKind) -> Item:
    return place(floor, cell, making.enchanted_item(floor.content, floor.rng, kind, floor.depth))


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


def place_kill_loot(
    floor: Floor, cell: int, kind: MonsterKind, credited: Sequence[Player] = ()
) -> list[Item]:
    """A boss's own prize comes first in the list."""
    depth = max(floor.depth, (floor.depth + kind.level) // 2)
    placed = []
    if prize := _boss_prize(floor, kind, credited):
        placed.append(place(floor, cell, prize))
    for fixed in kind.fixed_drops:
        for _ in range(fixed.count * (max(1, len(credited)) if fixed.each else 1)):
            placed += _place_fixed(floor, cell, depth, fixed)
    if kind.drops:
        luck = max((player.figures.luck for player in credited), default=0)
        placed += place_drops(floor, cell, depth, _with_luck(floor, kind.drops, luck))
    for item in placed:
        if item.artifact:
            floor.realm.artifacts.dropped_by(item.artifact, kind)
            # Or the end of a quest could be walked over, as one more axe among the spoils.
            if item.artifact in floor.content.quest_artifacts.get(floor.place.land, ()):
                for player in credited:
                    player.tell(Fact.RELIC_LYING, item=item, text=item.artifact.name)
    return placed


def _with_luck(floor: Floor, drops: Drops, luck: int) -> Drops:
    if not luck or not percent(floor.rng, _PERCENT_PER_LUCK * abs(luck)):
        return drops
    grade = _GRADES.index(drops.quality) + (1 if luck > 0 else -1)
    return msgspec.structs.replace(drops, quality=_GRADES[max(0, min(len(_GRADES) - 1, grade))])


def _place_fixed(floor: Floor, cell: int, depth: int, fixed: FixedDrop) -> list[Item]:
    content, rng = floor.content, floor.rng
    if artifact := content.artifacts.get(fixed.artifact or ""):
        if fixed.always:
            floor.realm.release_artifact(artifact)
        free = floor.realm.artifacts.is_free(artifact)
        return [place(floor, cell, making.artifact_item(content, rng, artifact))] if free else []
    if kind := content.items.get(fixed.item or ""):
        draft = (
            _lesser_artifact(floor, kind)
            if fixed.randomised
            else making.plain_item(content, rng, kind)
        )
        return [place(floor, cell, draft)]
    return [place_item(floor, cell, depth, "great")]


def _boss_prize(floor: Floor, kind: MonsterKind, credited: Sequence[Player]) -> Item | None:
    content, rng = floor.content, floor.rng
    if not (dungeon := content.bosses.get(kind.id)):
        return None
    artifact = content.artifacts.get(dungeon.artifact or "")
    if artifact and may_be_found(credited, artifact):
        if dungeon.artifact_always:
            floor.realm.release_artifact(artifact)
        sure = dungeon.artifact_always or floor.challenge
        if floor.realm.artifacts.is_free(artifact) and (
            sure or one_in(rng, floor.tuning.boss_artifact_one_in)
        ):
            return making.artifact_item(content, rng, artifact)
    if dungeon.land != MAIN_LAND:
        return None
    potion = content.items[rng.choice(floor.tuning.roles.stat_potions)]
    return making.plain_item(content, rng, potion)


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
