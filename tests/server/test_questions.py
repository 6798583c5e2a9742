"""What a player can read about the world: artifacts' stories, the atlas and the rankings."""

import asyncio

import pytest

from barrowdeep.admin.operations import perform
from barrowdeep.net.answers import story_of
from barrowdeep.rules.items import custody, making
from barrowdeep_protocol.commands import Drop, PickUp
from barrowdeep_protocol.replies import Atlas, Page
from barrowdeep_protocol.requests import AskAtlas, AskRankings, AskStory, Leave
from tests.store.small_world import put, slay
from tests.support.server import until

STONE = "stone_of_lore"


@pytest.fixture
async def ann(server):
    """On the boss's floor, where he has just dropped the Stone."""
    bot = await server.join("Ann")
    player = server.body("Ann")
    with server.changing(player.floor):
        put(server.world, player, "barrow_downs", 1)
        slay(server.world, player, "wight_king")
    return bot


async def fetch_the_stone(server, bot):
    player = server.body(bot.state.character)
    with server.changing(player.floor):
        floor = put(server.world, player, "barrow_downs", 1)
        (cell,) = (cell for cell, pile in floor.piles.items() if pile.items[0].artifact)
        floor.move(player, cell)
    await bot.do(PickUp())
    return next(item for item in player.pack.items if item.artifact)


def lines(page):
    return [text for section in page.sections for _, text in section.rows]


async def test_a_story_tells_who_found_it_where_from_whom_and_who_has_held_it(server, ann):
    stone = await fetch_the_stone(server, ann)
    await ann.do(Drop(stone.id))
    await ann.send(Leave())
    await until(lambda: not server.host.seats)
    server.skip(server.world.content.tuning.linger_seconds + 1)
    bob = await server.join("Bob")
    await fetch_the_stone(server, bob)

    page, where = await bob.ask(AskStory(STONE), Page), "in The Barrow-Downs, depth 1"
    assert page.title == "The Stone of Lore"
    found, left, taken = (line.casefold() for line in lines(page))
    assert found == f"Found by Ann {where}. It had been The Wight-King's.".casefold()
    assert left == f"Left Ann's hands {where}.".casefold()
    assert taken == f"Taken up by Bob {where}.".casefold()

    await perform(server.keeper, "character_delete", {"name": "Ann"})
    assert "Found by someone now forgotten" in lines(await bob.ask(AskStory(STONE), Page))[0]


async def test_a_story_asked_for_in_the_instant_of_a_find_has_that_find(server):
    await server.join("Ann")
    world = server.world
    draft = making.artifact_item(world.content, world.rng, world.content.artifacts[STONE])
    custody.create(draft, server.body("Ann").pack)
    assert lines(await story_of(server.keeper, STONE)) == ["Found by Ann in Bree."]


async def test_what_nobody_has_found_is_refused_just_like_what_does_not_exist(server, ann):
    assert server.world.artifacts.records[STONE].state == "floor"
    # The last is both an ordinary item and an artifact that has no one story.
    for artifact_id in (STONE, "orcrist", "no_such_thing", "dagger", "iron_crown"):
        refusal = await ann.ask(AskStory(artifact_id))
        assert (refusal.code, refusal.text) == ("refused", "You know nothing of that.")
    assert not ann.all(Page)


async def test_the_atlas_shows_what_is_known_and_betrays_no_unfound_artifact(server, ann):
    async def barrow_downs(bot):
        atlas = await bot.ask(AskAtlas(), Atlas)
        assert len(atlas.terrain) == atlas.width * atlas.height
        assert {entry.id for entry in atlas.dungeons} == {
            it.id for it in server.world.content.world_dungeons if it.land == "main"
        }
        sites = {site.place: site.cell for site in atlas.sites}
        assert atlas.at == sites["bree"] and "gondolin" in sites and "erebor" not in sites
        entry = next(entry for entry in atlas.dungeons if entry.id == "barrow_downs")
        assert (entry.boss, entry.artifact) == ("The Wight-King", "The Stone of Lore")
        return entry.conquered, entry.deepest, entry.artifact_taken

    assert await barrow_downs(ann) == (True, 1, False)
    await fetch_the_stone(server, ann)
    assert await barrow_downs(await server.join("Bob")) == (False, 0, True)


async def test_the_rankings_put_the_deepest_first_and_outlast_a_restart(start_server):
    server = await start_server()
    bots = await asyncio.gather(server.join("Ann"), server.join("Bob"))
    assert lines(await bots[0].ask(AskRankings(), Page)) == []
    # Ann's is a town, where nothing can happen to her.
    for name, depth in (("Ann", 20), ("Bob", 21)):
        with server.changing(server.body(name).floor):
            put(server.world, server.body(name), "deep_dive", depth)
    server.slay("Bob")
    await server.stop()

    ann = await (await (await start_server()).resume(bots[0])).play("Ann")
    (section,) = (await ann.ask(AskRankings(), Page)).sections
    assert section.rows == [
        ("1. Bob", "depth 21, level 1, died"),
        ("2. Ann", "depth 20, level 1, diving"),
    ]
