"""Drafting items: which kind turns up at a depth, and how it is enchanted."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from random import Random

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import one_in, percent, roll
from barrowdeep.content.items import Artifact, Ego, ItemKind
from barrowdeep.content.monsters import Quality
from barrowdeep.content.powers import Powers
from barrowdeep.content.vocabulary import MAIN_LAND, Bonus
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.realm import ArtifactLedger

_DEEPEST_PRETENCE = 50
_ORDINARY_CAP = 20
_TRAPPED_CHEST_PERCENT = 70
_GOOD_KIND_TRIES = 100
_PRECIOUS_COST = 300
_PRECIOUS_COST_PER_DEPTH = 30


def _native_depth(kind: ItemKind) -> int:
    return kind.depth or 0


def choose_kind(content: Content, rng: Random, depth: int, land: str = MAIN_LAND) -> ItemKind:
    if depth and one_in(rng, 12):
        pretended = depth * _DEEPEST_PRETENCE // roll(rng, _DEEPEST_PRETENCE) + 1
        depth = max(depth, min(_DEEPEST_PRETENCE, pretended))
    kinds = content.findable_items[land]
    reach = bisect_right(kinds, depth, key=_native_depth) or 1
    if one_in(rng, 2):
        return kinds[rng.randrange(reach)]
    deepest = _native_depth(kinds[max(rng.randrange(reach) for _ in range(3))])
    first = bisect_left(kinds, deepest, key=_native_depth)
    return kinds[rng.randrange(first, bisect_right(kinds, deepest, key=_native_depth))]


def rolled_onto(rng: Random, powers: Powers, onto: dict[Bonus, int]) -> dict[Bonus, int]:
    return onto | {name: onto.get(name, 0) + dice.roll(rng) for name, dice in powers.bonus.items()}


def plain_item(content: Content, rng: Random, kind: ItemKind, count: int = 1) -> Item:
    category = content.categories[kind.category]
    chest = kind.chest
    trapped = chest and chest.traps and percent(rng, _TRAPPED_CHEST_PERCENT)
    return Item(
        kind,
        category,
        count=count,
        bonus=rolled_onto(rng, kind.powers, {}),
        cursed=kind.cursed,
        identified=not (
            category.enchants
            or kind.charges
            or chest
            or (category.slot and category.flavours)
            or category.veiled
        ),
        runes=category.runic,
        charges=kind.charges.roll(rng) if kind.charges else 0,
        fuel=kind.fuel,
        lock=roll(rng, _native_depth(kind)) if chest else 0,
        trap=rng.choice(chest.traps) if chest and trapped else None,
    )


def artifact_item(content: Content, rng: Random, artifact: Artifact) -> Item:
    base = plain_item(content, rng, content.items[artifact.base])
    return replace(
        base,
        artifact=artifact,
        cursed=artifact.cursed,
        bonus=rolled_onto(rng, artifact.powers, base.bonus),
        identified=False,
    )


def gold(content: Content, rng: Random, depth: int) -> Item:
    worth = max(1, content.tuning.gold_pile.roll(rng, max(1, depth)))
    return plain_item(content, rng, content.items[content.tuning.roles.gold], worth)


def random_item(
    content: Content,
    rng: Random,
    depth: int,
    quality: Quality,
    ledger: ArtifactLedger | None,
    land: str = MAIN_LAND,
) -> Item:
    """Without a ledger, never an artifact."""
    kind = choose_kind(content, rng, depth, land)
    for _ in range(_GOOD_KIND_TRIES if quality != "plain" else 0):
        if content.categories[kind.category].slot and not kind.cursed:
            item = enchanted_item(content, rng, kind, depth, quality, ledger)
            # Nothing enchants a ring, amulet or light, so it must be a prize as it is.
            precious = kind.cost >= _PRECIOUS_COST + _PRECIOUS_COST_PER_DEPTH * depth
            if item.category.enchants or item.artifact or precious:
                return item
        kind = choose_kind(content, rng, depth, land)
    return enchanted_item(content, rng, kind, depth, quality, ledger)


def enchanted_item(
    content: Content,
    rng: Random,
    kind: ItemKind,
    depth: int,
    quality: Quality = "plain",
    ledger: ArtifactLedger | None = None,
) -> Item:
    item = plain_item(content, rng, kind, kind.found.roll(rng, depth))
    item = replace(item, count=min(item.count, item.stack_limit))
    magic = min(70, 15 + depth)
    good = quality != "plain" or percent(rng, magic)
    cursed = not good and percent(rng, magic * content.tuning.cursed_percent / 100)
    special = quality == "great" or percent(
        rng, magic / (4 if item.category.slot == "weapon" else 6)
    )
    if (
        good
        and special
        and ledger
        and (artifact := _free_artifact(content, rng, kind, depth, ledger))
    ):
        return artifact_item(content, rng, artifact)
    if not item.category.enchants or not (good or cursed):
        return item
    ego = _choose_ego(content, rng, kind, cursed) if special else None
    bonus = dict(item.bonus)
    for name in item.category.enchants:
        base, cap = (ego.ac_base, ego.ac_cap) if ego and name == "ac" else (1, _ORDINARY_CAP)
        size = min(cap, base + int(abs(rng.gauss(0, 7 + 1.25 * depth)) / 10))
        bonus[name] = bonus.get(name, 0) + (-size if cursed else size)
    if ego:
        bonus = rolled_onto(rng, ego.powers, bonus)
    return replace(item, bonus=bonus, ego=ego, cursed=cursed or item.cursed)


def _choose_ego(content: Content, rng: Random, kind: ItemKind, cursed: bool) -> Ego | None:
    egos = [
        ego
        for ego in content.egos.values()
        if kind.category in ego.categories and ego.cursed == cursed
    ]
    return rng.choices(egos, [ego.odds for ego in egos])[0] if egos else None


def _free_artifact(
    content: Content, rng: Random, kind: ItemKind, depth: int, ledger: ArtifactLedger
) -> Artifact | None:
    for artifact in content.unguarded_artifacts.get(kind.id, ()):
        out_of_place = max(10 * (artifact.depth - depth), 3 * (depth - artifact.depth - 20))
        if (
            ledger.is_free(artifact)
            and not percent(rng, min(95, out_of_place))
            and one_in(rng, artifact.rarity)
        ):
            return artifact
    return None
