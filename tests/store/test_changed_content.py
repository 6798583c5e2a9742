"""A host edits the content under a saved world."""

from dataclasses import fields, replace
from random import Random

import pytest
from msgspec.structs import replace as amended

from barrowdeep.rules.items.making import plain_item
from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.rules.statuses import afflict
from barrowdeep.store.errors import StoreError
from barrowdeep.store.loading import load_world
from barrowdeep.view.items import short_name
from barrowdeep.world.world import World
from tests.store.portrait import differences, maps, portrait

HAMLET = """
#########
#1......#
#...@...#
#......>#
#########
"""


def test_adding_and_reordering_every_section_changes_nothing_saved(saved):
    player = saved.join("Hero", "mage", "barrow_downs", 20)
    saved.artifact("stone_of_lore", player.pack)
    saved.world.withdraw(player)
    saved.world.withdraw(saved.join("Shopper"))
    saved.save()
    content = saved.content
    sections = {
        field.name: dict(reversed(getattr(content, field.name).items()))
        for field in fields(content)
        if field.name != "tuning"
    }
    for name, model in (("terrain", "grass"), ("monsters", "fruit_bat"), ("artifacts", "orcrist")):
        sections[name] = {"new": amended(sections[name][model], id="new")} | sections[name]
    changed = replace(content, **sections)
    assert changed.terrain_number["dirt"] != content.terrain_number["dirt"]

    world = saved.reload(changed)
    loaded = portrait(world)
    assert loaded["artifacts"].pop("new")["holder"] is loaded["holders"].pop("new") is None
    assert differences(portrait(saved.world), loaded) == []
    assert differences(maps(saved.world), maps(world)) == []


def test_reordering_kinds_and_flavours_changes_the_look_of_no_item(saved):
    def looks(world):
        content, hero = world.content, world.characters[player.id]
        flavoured = [
            it for it in content.items.values() if content.categories[it.category].flavours
        ]
        return {it.id: short_name(hero, plain_item(content, Random(0), it)) for it in flavoured}

    player, content = saved.join("Hero"), saved.content
    saved.save()
    categories = {
        name: amended(it, flavours=dict(reversed(it.flavours.items())))
        for name, it in content.categories.items()
    }
    changed = replace(content, items=dict(reversed(content.items.items())), categories=categories)

    assert len(set(looks(saved.world).values())) > 50
    assert looks(saved.reload(changed)) == looks(saved.world)


def test_a_redrawn_town_keeps_its_people_and_all_that_lay_in_it(saved):
    player = saved.join("Hero")
    town = player.floor
    saved.artifact("orcrist", town.pile_at(player.cell))
    saved.artifact("glamdring", town.shops["weaponsmith"])
    thief = spawn_beside(town, saved.content.monsters["cutpurse"], player.cell)
    saved.artifact("anduril", thief.pack)
    saved.save()
    hamlet = amended(saved.content.towns["bree"], map=HAMLET)

    world = saved.reload(replace(saved.content, towns={"bree": hamlet}))
    world.enter(hero := world.characters[player.id])

    def item_ids(floor):
        return sorted(item.id for container in floor.containers() for item in container.items)

    redrawn = hero.floor
    assert (redrawn.serial, list(redrawn.shops)) == (town.serial, ["general_store"])
    assert item_ids(redrawn) == item_ids(town)
    assert all(redrawn.terrain_at(cell).passable for cell in [*redrawn.piles, *redrawn.actors])


@pytest.mark.parametrize(
    ("section", "name"),
    [
        ("items", "item.beginners_magick"),
        ("artifacts", "artifact.orcrist"),
        ("races", "race.human"),
        ("classes", "class.mage"),
        ("spells", "spell.magic_missile"),
        ("statuses", "status.confused"),
        ("monsters", "monster.master_thief"),
        ("terrain", "terrain.granite"),
        ("dungeons", "dungeon.training_tower"),
    ],
)
def test_removing_what_is_in_use_is_refused_before_anyone_logs_in(saved, section, name):
    player = saved.join("Hero", "mage", "training_tower")
    player.knowledge.learn_spell("magic_missile")
    afflict(player, "confused", 50)
    saved.artifact("orcrist", player.pack)
    spawn_beside(player.floor, saved.content.monsters["master_thief"], player.cell)
    saved.save()
    entries = dict(getattr(saved.content, section))
    del entries[name.partition(".")[2]]
    before, world = saved.dump(), World(replace(saved.content, **{section: entries}), Random(0))

    with pytest.raises(StoreError) as refusal:
        saved.database.call(load_world, world)
    assert f"The world uses {name}, which the content no longer defines" in str(refusal.value)
    assert saved.dump() == before


def test_removing_what_nothing_uses_is_allowed(saved):
    saved.world.withdraw(saved.join("Hero"))
    saved.save()
    races = {name: race for name, race in saved.content.races.items() if name != "gnome"}
    world = saved.reload(replace(saved.content, races=races))
    assert differences(portrait(saved.world), portrait(world)) == []
