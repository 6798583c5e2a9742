"""Where bosses and other uniques appear, and what bosses leave."""

from random import Random

import pytest

from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.rules.items import custody, loot, making
from barrowdeep.rules.monsters import spawning
from barrowdeep.world.journal import BossSlain, Journal
from tests.support.outing import Outing, deserted, monster


@pytest.fixture
def outing():
    return Outing(content=deserted())


def appearances(outing, dungeon_id, depth, count, arrivals=()):
    dungeon, found = outing.content.dungeons[dungeon_id], 0
    for seed in range(count):
        floor = make_dungeon_floor(outing.world, 0, dungeon, depth, Random(seed), arrivals)
        if monster(floor, dungeon.boss):
            assert floor.feeling != "boring"
            found += 1
        dismantle(floor)
    return found


@pytest.mark.parametrize(
    ("dungeon", "depth", "count", "least", "most"),
    [
        ("barrow_downs", 35, 10, 10, 10),
        ("barrow_downs", 34, 10, 0, 0),
        ("orc_cave", 23, 160, 27, 53),
    ],
)
def test_a_boss_is_on_its_last_floor_as_often_as_its_rarity_says(
    outing, dungeon, depth, count, least, most
):
    assert least <= appearances(outing, dungeon, depth, count) <= most


def test_no_unique_wanders_in_or_is_summoned_and_no_boss_is_ever_drawn(outing):
    hero = outing.join("orc_cave", 22)
    floor = hero.floor
    assert not any(spawning.choose_inhabitant(floor).unique for _ in range(2000))
    assert not any(spawning.choose_monster(floor, 40, "orc").unique for _ in range(2000))
    for draw in (
        lambda: spawning.choose_resident_unique(floor, [hero]),
        lambda: spawning.choose_unique(floor, 23, "orc"),
    ):
        drawn = {draw().id for _ in range(300)}
        assert "ugluk" in drawn and "azog" not in drawn


def test_a_boss_lives_in_one_place_and_is_free_again_when_its_floor_expires(outing):
    hero = outing.join("barrow_downs", 35)
    assert appearances(outing, "barrow_downs", 35, 3) == 0
    outing.take_stairs(hero, "up")
    outing.wait(31)
    assert appearances(outing, "barrow_downs", 35, 3) == 3


def test_other_uniques_too_live_in_one_place_and_only_for_who_has_not_killed_them():
    outing = Outing(content=deserted(unique_percent=100))
    floors = [outing.join("orc_cave", depth).floor for depth in range(10, 23)]
    uniques = [it.kind for floor in floors for it in floor.monsters if it.kind.unique]
    assert len({kind.id for kind in uniques}) == len(uniques) > 3

    outing = Outing(content=outing.content)
    veteran = outing.join("orc_cave", 10)
    for kind in outing.content.monsters.values():
        veteran.knowledge.count_kill(kind)
    for _ in range(5):
        outing.take_stairs(veteran, "down")
        assert not veteran.floor.monsters


def test_a_slain_boss_is_announced_saved_at_once_and_comes_again_only_for_others(outing):
    world, hero = outing.world, outing.join("barrow_downs", 35)
    world.journal = Journal()
    outing.kill(monster(hero.floor, "wight_king"), by=hero)
    assert world.journal.witnesses
    assert [(kill.character_id, kill.monster) for kill in world.journal.kills] == [
        (hero.id, "wight_king")
    ]
    assert world.announcements == [BossSlain(outing.content.monsters["wight_king"], [hero.name])]
    assert hero.floor.feeling == "special"
    assert appearances(outing, "barrow_downs", 35, 3, [hero]) == 0
    assert appearances(outing, "barrow_downs", 35, 3, [hero, outing.create()]) == 3


@pytest.mark.parametrize(
    ("boss", "stone_exists", "least", "most"),
    [("wight_king", False, 80, 120), ("wight_king", True, 0, 0), ("azog", False, 0, 0)],
)
def test_a_boss_drops_its_artifact_one_time_in_three_or_else_a_stat_potion(
    outing, boss, stone_exists, least, most
):
    hero, content, stones = outing.join("barrow_downs", 34), outing.content, 0
    floor = hero.floor
    if stone_exists:
        outing.grant("stone_of_lore", hero.pack)
    for _ in range(300):
        prize, *rest = loot.place_kill_loot(floor, hero.cell, content.monsters[boss])
        is_stone = prize.artifact is content.artifacts["stone_of_lore"]
        assert rest and is_stone != (prize.kind.id in content.tuning.roles.stat_potions)
        stones += is_stone
        for pile in list(floor.piles.values()):
            for item in pile.items:
                custody.destroy(item, pile)
    assert least <= stones <= most


def test_a_guarded_artifact_is_never_random_loot(outing):
    content = outing.content

    def is_ever_found(artifact):
        base, ledger = content.items[artifact.base], outing.world.artifacts
        return any(
            making.enchanted_item(
                content, outing.rng, base, artifact.depth, "great", ledger
            ).artifact
            is artifact
            for _ in range(500)
        )

    guarded = {dungeon.artifact for dungeon in content.dungeons.values() if dungeon.artifact}
    never_found = {it.id for it in content.artifacts.values() if not is_ever_found(it)}
    guarded |= {artifact.id for artifact in content.quest_artifacts["kairn"]}
    assert never_found == guarded | {"grond", "iron_crown"}
