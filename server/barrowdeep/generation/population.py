"""What lives and lies on a new floor."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from barrowdeep.content.dice import Dice, one_in, percent
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.feelings import OUT_OF_DEPTH
from barrowdeep.generation.lairs import Lairs
from barrowdeep.generation.layout import Layout, Spot
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import loot
from barrowdeep.rules.monsters import spawning
from barrowdeep.rules.monsters.haunts import may_face
from barrowdeep.rules.player import Player


def populate(floor: Floor, dungeon: Dungeon, layout: Layout, arrivals: Sequence[Player]) -> None:
    rng, depth, tuning = floor.rng, floor.depth, floor.tuning
    anywhere = layout.open_cells
    lairs = Lairs(floor, anywhere)
    for spot in layout.spots:
        if _is_back(floor):
            guarded = spot.cell in layout.enclosed or lairs.is_remote(spot.cell)
            _fill_spot(floor, spot, guarded)

    for master in (_boss(floor, dungeon, arrivals), _haunter(floor, arrivals)):
        if master and (cell := lairs.pick(master, insist=True)):
            spawning.spawn_with_company(floor, master, cell)
            floor.commanding = True
            floor.laws |= master.haunt.laws if master.haunt else set()
    wanted = len(floor.monsters) + _how_many(floor, dungeon.monsters)
    unique = _native_lord(floor, arrivals)
    if not unique and percent(rng, tuning.unique_percent) and _is_back(floor):
        unique = spawning.choose_resident_unique(floor, arrivals)
    if unique and (cell := lairs.pick(unique)):
        spawning.spawn_with_company(floor, unique, cell)
    stray = _stray(floor) if percent(rng, tuning.stray_percent) and _is_back(floor) else None
    if stray and (cell := lairs.pick(stray)):
        spawning.spawn(floor, stray, cell)
    for _ in range(2 * wanted):
        if len(floor.monsters) >= wanted or not spawning.has_room(floor):
            break
        if (kind := spawning.choose_inhabitant(floor, dungeon.monsters_deeper)) and (
            cell := lairs.pick(kind)
        ):
            spawning.spawn_with_company(floor, kind, cell)

    for visitor_id, chance in dungeon.visitors.items():
        visitor = floor.content.monsters[visitor_id]
        if percent(rng, chance) and _is_back(floor) and (cell := lairs.pick(visitor)):
            spawning.spawn(floor, visitor, cell)

    if floor.prize and depth == cast(Dungeon, floor.place).last_depth:
        far = max(anywhere.tolist(), key=partial(floor.grid.distance, floor.start or 0))
        loot.place_kind(floor, far, floor.content.items[floor.prize.item])
    for kind_id, heaps in dungeon.stock.items():
        for _ in range(_how_many(floor, heaps)):
            loot.place_kind(floor, int(rng.choice(anywhere)), floor.content.items[kind_id])
    for _ in range(_how_many(floor, dungeon.items)):
        loot.place_item(floor, int(rng.choice(anywhere)), depth + dungeon.items_deeper)
    for _ in range(_how_many(floor, dungeon.gold)):
        loot.place_gold(floor, int(rng.choice(anywhere)), depth)


def _is_back(floor: Floor) -> bool:
    """Whether one monster or treasure has returned to a depth that is still filling."""
    return floor.plenty == 1 or floor.rng.random() < floor.plenty


def _how_many(floor: Floor, usual: Dice) -> int:
    return sum(_is_back(floor) for _ in range(usual.roll(floor.rng, floor.depth)))


def _boss(floor: Floor, dungeon: Dungeon, arrivals: Sequence[Player]) -> MonsterKind | None:
    """A ranked dive cannot go back for another try, so there a theme's boss is always at home."""
    monsters, challenge = floor.content.monsters, floor.challenge
    boss = monsters.get(dungeon.boss or "")
    if boss and floor.depth == dungeon.last_depth and spawning.may_appear(floor, boss, arrivals):
        return boss if challenge or one_in(floor.rng, boss.rarity) else None
    if challenge and (roaming := challenge.roaming_boss) and floor.depth >= roaming.from_depth:
        boss = monsters[roaming.monster]
        if spawning.may_appear(floor, boss, arrivals) and one_in(floor.rng, roaming.one_in):
            return boss
    return None


def _haunter(floor: Floor, arrivals: Sequence[Player]) -> MonsterKind | None:
    for kind in floor.content.monsters.values() if arrivals else ():
        deep_enough = kind.haunt and floor.depth >= kind.haunt.from_depth
        if (
            kind.haunt
            and deep_enough
            and kind.land == floor.place.land
            and spawning.may_appear(floor, kind, arrivals)
        ):
            return kind if all(may_face(player, kind.haunt) for player in arrivals) else None
    return None


def _native_lord(floor: Floor, arrivals: Sequence[Player]) -> MonsterKind | None:
    """A unique that is never found shallower holds a bossless final floor at its own depth."""
    place = floor.place
    if not isinstance(place, Dungeon) or place.boss or floor.depth != place.last_depth:
        return None
    for kind in floor.content.roaming_monsters[floor.theme.land]:
        at_home = kind.unique and kind.never_shallower and kind.level == floor.depth
        if (
            at_home
            and spawning.may_appear(floor, kind, arrivals)
            and one_in(floor.rng, kind.rarity)
        ):
            return kind
    return None


def _stray(floor: Floor) -> MonsterKind | None:
    """From far deeper down. The bound spares the first four floors, and loosens with depth."""
    least, most = floor.depth + OUT_OF_DEPTH, 2 * floor.depth + 5
    roaming = floor.content.roaming_monsters[floor.theme.land]
    barred = spawning.barred_marks(floor)
    kinds = [
        kind
        for kind in roaming
        if least <= kind.level <= most
        and not (kind.unique or kind.never_shallower)
        and barred.isdisjoint(kind.marks)
    ]
    weights = [1 / kind.rarity / (1 + kind.level - least) for kind in kinds]
    return floor.rng.choices(kinds, weights)[0] if kinds else None


def _fill_spot(floor: Floor, spot: Spot, guarded: bool) -> None:
    depth = floor.depth + (spot.deeper or 0)
    if guarded and spot.deeper is not None and floor.grid.is_free(spot.cell):
        kind = spawning.choose_monster(floor, depth, spot.tag)
        if kind:
            spawning.spawn(floor, kind, spot.cell)
    if spot.loot == "gold":
        loot.place_gold(floor, spot.cell, depth)
    elif spot.loot:
        loot.place_item(floor, spot.cell, depth, spot.loot)
