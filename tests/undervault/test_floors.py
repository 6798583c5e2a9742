"""The Undervault's 26 floors, its prize, and its seeds."""

from collections import Counter
from datetime import date
from functools import cache
from random import Random

import pytest

from barrowdeep.rules.events import Reason
from barrowdeep.rules.space.squares import outward
from barrowdeep.view.items import short_name
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World
from barrowdeep_protocol.commands import PickUp, TakeStairs, Travel, Wait
from barrowdeep_protocol.social import Invite, OpenTrade
from tests.support.outing import Outing
from tests.undervault.vault import CONTENT, DUNGEON, LETTERS, begin, descend_to, take_stairs

TODAY, TOMORROW = date(2027, 3, 1), date(2027, 3, 2)


@cache
def floors():
    world = World(CONTENT, Random(5))
    return [world.floors.make(DUNGEON, depth, ()) for depth in range(1, 27) for _ in range(16)]


def lying_on(floor):
    return [item for pile in floor.piles.values() for item in pile.items]


def portrait(floor):
    monsters = [(it.kind.id, it.cell, it.max_hp) for it in floor.monsters]
    piles = {at: [(it.kind.id, it.count) for it in pile.items] for at, pile in floor.piles.items()}
    return bytes(floor.grid.terrain), monsters, piles, floor.start, floor.hidden


def test_the_hero_is_a_half_elf_with_an_enchanted_sword_and_crossbow_and_few_bolts():
    _, hero = begin()
    assert (hero.race.name, hero.floor.place.name, hero.floor.depth) == (
        "Half-Elf",
        "The Undervault",
        1,
    )
    for slot, name in (("weapon", "Longsword"), ("bow", "Crossbow")):
        arm = hero.pack.worn_in(slot)
        assert name in arm.kind.name
        assert min(arm.bonus["to_hit"], arm.bonus["to_dam"]) > 0
    assert [item.count for item in hero.pack.items if not item.worn] == [10]


def test_a_floor_begins_unknown():
    _, hero = begin()
    assert 0 < sum(map(bool, hero.sight.memory.terrain)) < hero.floor.grid.size / 4


def test_every_floor_has_one_staircase_and_all_its_treasure_can_be_walked_to():
    for floor in floors():
        (stairs,) = floor.cells_where(lambda terrain: terrain.stairs)
        assert floor.terrain_at(stairs).stairs == ("up" if floor.depth == 26 else "down")
        assert not floor.locks
        assert all(real.trap for real in floor.hidden.values())
        assert not floor.cells_where(lambda terrain: terrain.hardness)
        floor.set_terrain(floor.cells_where(lambda terrain: terrain.opens_to), "open_door")
        assert {stairs, *floor.piles} <= set(outward(floor, floor.start))


def test_chambers_are_commonest_and_the_third_sort_is_rare():
    sorts = Counter(floor.theme.id for floor in floors())
    assert sorts["undervault"] > 3 * sorts["undervault_caves"] > 3 * sorts["sleepers_gallery"] > 0
    pillars = sum(bool(it.cells_where(lambda kind: kind.id == "vault_pillar")) for it in floors())
    assert pillars > len(floors()) / 3


def test_caves_have_worse_monsters_and_richer_treasure():
    def mean(theme, measure):
        chosen = [it for it in floors() if it.theme.id == theme and 3 <= it.depth < 18]
        return sum(map(measure, chosen)) / len(chosen)

    def excess(floor):
        return max(it.level for it in floor.monsters if it.kind in LETTERS.values()) - floor.depth

    def count(*categories):
        return lambda floor: sum(item.category.id in categories for item in lying_on(floor))

    for measure in (excess, count("jewel"), count("vault_wand", "vault_charm")):
        assert mean("undervault_caves", measure) > mean("undervault", measure) + 0.3


@pytest.mark.parametrize(("category", "depth"), [("vault_wand", 9), ("vault_charm", 18)])
def test_wands_and_charms_are_usual_from_their_depths_and_lucky_finds_above(category, depth):
    def share(deep):
        chambers = [it for it in floors() if it.theme is DUNGEON and (it.depth >= depth) == deep]
        finds = [item for it in chambers for item in lying_on(it) if item.category.flavours]
        return sum(item.category.id == category for item in finds) / len(finds)

    early = [item for it in floors() if it.depth < depth for item in lying_on(it)]
    assert any(item.category.id == category for item in early)
    assert share(deep=False) < share(deep=True) / 3
    assert share(deep=True) < 0.4


def test_the_last_floor_holds_the_ankh_and_its_own_stairs_win():
    world, hero = begin()
    left = hero.floor
    descend_to(world, hero, 26)
    assert not world.floors.exists(left)
    assert len(world.floors) == 1
    floor = hero.floor
    assert floor.terrain_at(hero.cell).stairs == "up"
    world.command(hero, TakeStairs())
    assert hero.inbox[-1].fact is Reason.NO_PRIZE

    (pile,) = [it for it in floor.piles.values() if it.items[0].category.id == "ankh"]
    assert floor.grid.distance(hero.cell, pile.cell) > 25
    floor.move(hero, pile.cell)
    world.command(hero, PickUp())
    world.journal.witnesses.clear()
    take_stairs(world, hero)
    assert (hero.lives, hero.honour) == (0, "the Undying")
    assert hero.fate == "escaped with the Ankh of Eternal Life"
    assert world.journal.witnesses
    assert len(world.floors) == 0


def test_no_floor_above_the_last_has_an_ankh():
    for floor in floors():
        ankhs = [item for item in lying_on(floor) if item.category.id == "ankh"]
        assert len(ankhs) == (floor.depth == 26)


def test_a_daily_seed_is_the_same_for_all_whatever_they_do():
    world, first = begin(mode="undervault_daily", today=TODAY)
    _, second = begin(world, "undervault_daily", TODAY, "Other")
    assert first.floor is not second.floor
    for _ in range(5):
        assert portrait(first.floor) == portrait(second.floor)
        for _ in range(3):
            world.command(first, Wait())
        for hero in (first, second):
            take_stairs(world, hero)
    assert first.knowledge.flavour_seed == second.knowledge.flavour_seed


def test_other_days_other_worlds_and_free_runs_differ_in_floors_and_descriptors():
    world, hero = begin(mode="undervault_daily", today=TODAY)
    heroes = [
        hero,
        begin(world, "undervault_daily", TOMORROW)[1],
        begin(World(CONTENT, Random(2)), "undervault_daily", TODAY)[1],
        begin(world)[1],
        begin(world)[1],
    ]
    assert len({bytes(it.floor.grid.terrain) for it in heroes}) == 5
    potions = {it.kind: it for floor in floors() for it in lying_on(floor) if it.category.flavours}
    names = [tuple(short_name(it, item, 1) for item in potions.values()) for it in heroes]
    assert len(set(names)) == 5
    assert len(set(names[0])) == len(potions)
    assert not any(" of " in name for name in names[0])


def test_nothing_of_the_shared_world_is_found_there_nor_the_reverse():
    own = {kind.id for kind in CONTENT.findable_items["undervault"]}
    own |= {*DUNGEON.stock, DUNGEON.prize.item}
    for floor in floors():
        assert {item.kind.id for item in lying_on(floor)} <= own
        assert {monster.kind.land for monster in floor.monsters} == {"undervault"}
        assert {real.trap.land for real in floor.hidden.values()} <= {"undervault"}
    assert own.isdisjoint(kind.id for kind in CONTENT.findable_items["main"])
    assert all(kind.land == "main" for kind in CONTENT.roaming_monsters["main"])
    assert all(kind.trap.land == "main" for kind in CONTENT.traps_at("main", 127))


def test_a_hero_cannot_join_trade_with_or_travel_to_anyone():
    outing = Outing()
    world, townsman = outing.world, outing.join()
    hero, other = begin(world)[1], begin(world, name="Other")[1]
    for asker, command in (
        (hero, Invite(other.name)),
        (hero, OpenTrade(other.name)),
        (townsman, Invite(hero.name)),
    ):
        world.command(asker, command)
        assert asker.inbox[-1].fact is Reason.SOLO
    world.command(hero, Travel("bree"))
    assert hero.floor.place is DUNGEON


def test_there_are_no_floor_feelings():
    world, hero = begin()
    viewer = Viewer(world, hero)
    assert not viewer.frame().feeling.wait
    world.advance(600)
    assert viewer.frame() is None
