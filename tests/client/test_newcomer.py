"""What trips up a first character: entrances, the town's list, aiming, the hotbar, watching."""

import pytest
from msgspec.structs import replace

from barrowdeep_protocol import commands, requests
from barrowdeep_protocol.frames import FloorView, Frame, SiteView
from barrowdeep_protocol.replies import Atlas, DungeonEntry, Roster, TerrainView
from tests.client.piloted_client import Player, client
from tests.client.scripted_server import AT, ENTERED, HEIGHT, TERRAIN, WIDTH, first_frame, until

CAVE = DungeonEntry("cave", "The Orc Cave", "", 10, 23, 21, "in Bree", [])
MOUTH = "the mouth of the Orc Cave (depths 10-23, not for novices)"
TOWN_TERRAIN = [
    TerrainView(MOUTH, ">", "red", True, "down", CAVE.id),
    TerrainView("the Armoury", "2", "grey", True, "shop"),
]
ARMOURY = AT + 6


async def stand_at_the_mouth(player: Player, dungeon: DungeonEntry) -> None:
    frame = first_frame()
    mouth, shop = 2 * len(TERRAIN) + 1, 2 * len(TERRAIN) + 3
    await player.is_told(
        replace(ENTERED, terrain=TERRAIN + TOWN_TERRAIN),
        replace(
            frame,
            floor=FloorView("bree", "Bree", 0, 0, WIDTH, HEIGHT),
            cells=[*(frame.cells or ()), AT, mouth, ARMOURY, shop],
        ),
    )
    await until(lambda: requests.AskAtlas() in player.server.heard)
    await player.is_told(Atlas(1, 1, [0], 0, [], [dungeon]))


async def test_a_town_entrance_far_too_deep_takes_a_deliberate_yes() -> None:
    async with client(playing=True) as player:
        await stand_at_the_mouth(player, CAVE)
        player.press(">")
        await player.sees("It begins at depth 10, and you are only level 2.")
        assert await player.sends("enter", ".") == commands.Wait()
        assert await player.sends(">", "y") == commands.TakeStairs()


async def test_a_step_still_on_its_way_does_not_skip_the_question() -> None:
    async with client(playing=True) as player:
        await stand_at_the_mouth(player, CAVE)
        await player.server.say(Frame(0, at=AT - 1, queue=[1]))
        await until(lambda: player.app.director.ui.state.queue)
        assert await player.sends(">", ".") == commands.Wait()


@pytest.mark.parametrize("dungeon", [replace(CAVE, first_depth=6), replace(CAVE, advised_level=2)])
async def test_an_entrance_within_reach_asks_nothing(dungeon: DungeonEntry) -> None:
    async with client(playing=True) as player:
        await stand_at_the_mouth(player, dungeon)
        assert await player.sends(">") == commands.TakeStairs()


async def test_a_one_way_entrance_asks_even_without_the_servers_warning() -> None:
    async with client(playing=True) as player:
        await stand_at_the_mouth(player, replace(CAVE, first_depth=1, laws=["One way"]))
        await player.is_told(Frame(0, sites=[SiteView("cave", "The Orc Cave", AT, ">", "red")]))
        player.press(">")
        await player.sees("No stairs lead back.")


async def test_a_place_in_town_keeps_its_letter_and_can_be_read_in_full() -> None:
    async with client(playing=True) as player:
        await stand_at_the_mouth(player, CAVE)
        from_the_mouth = await player.sends("/", "a")
        await player.is_told(Frame(0, at=ARMOURY - 1))
        assert await player.sends("/", "a") == from_the_mouth
        player.press("/", "down")
        await player.sees("novices)")


async def test_cancelling_an_aim_gives_the_map_its_keys_back() -> None:
    async with client(playing=True) as player:
        assert await player.sends("z", "enter", "escape", ".") == commands.Wait()


async def test_the_hotbar_offers_something_before_nothing() -> None:
    async with client(playing=True) as player:
        player.press("*", "a")
        await player.sees(">a Banish")


async def test_a_watcher_who_is_sent_away_is_told_so() -> None:
    async with client(playing=True) as player:
        await player.server.say(Roster([]), replace(ENTERED, character="Sam", watching=True))
        await player.is_told(first_frame())
        await player.server.say(Roster([]))
        await player.sees("Sam has left, or no longer lets you watch.")
