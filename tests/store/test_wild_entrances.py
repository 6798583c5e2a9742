"""An entrance in the wild stays where players found it, whatever is done to the content."""

from dataclasses import replace

from msgspec.structs import replace as amended


def entrances(world, overland):
    return {place: cell for cell, place in world.floors.at(overland).sites.items()}


def test_adding_and_reordering_dungeons_moves_none(saved):
    content, overland = saved.content, saved.content.overland
    before = entrances(saved.world, overland)
    saved.save()
    wild = [each for each in content.dungeons.values() if each.wild and each.id in before]
    twins = {f"new_{each.id}": amended(each, id=f"new_{each.id}") for each in wild}
    dungeons = twins | dict(reversed(content.dungeons.items()))

    after = entrances(saved.reload(replace(content, dungeons=dungeons)), overland)
    assert after.items() >= before.items()
    assert after.keys() == before.keys() | twins.keys()


def test_one_whose_ground_no_longer_suits_it_moves_alone(saved):
    content, overland = saved.content, saved.content.overland
    before = entrances(saved.world, overland)
    saved.save()
    wild = [each for each in content.dungeons.values() if each.wild and each.id in before]
    moved = wild[0]
    elsewhere = next(each.wild for each in wild if set(each.wild).isdisjoint(moved.wild))
    dungeons = content.dungeons | {moved.id: amended(moved, wild=elsewhere)}

    after = entrances(saved.reload(replace(content, dungeons=dungeons)), overland)
    assert [place for place in before if after[place] != before[place]] == [moved.id]
