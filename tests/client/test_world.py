"""The overland, the atlas, and the screens of the endgame."""

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from barrowdeep_client.ui.play.display import panel
from barrowdeep_protocol import commands, replies, requests
from barrowdeep_protocol.frames import FeelingView, FloorView, Frame, SiteView
from barrowdeep_protocol.replies import Atlas, CharacterEntry, DungeonEntry, Page, Section
from tests.client.piloted_client import Player, client
from tests.client.scripted_server import AT, DOOR, FLOOR, MIRROR, STAIRS_UP, first_frame, until

WIDE, TALL = 110, 40
BREE = SiteView("bree", "Bree", 14 * WIDE + 32, "*", "yellow", visited=True)
GONDOLIN = SiteView("gondolin", "Gondolin", 2 * WIDE + 30, "*", "yellow")
MAZE = SiteView("maze", "The Maze", TALL * WIDE - 1, ">", "light_red", visited=True)
DOWNS_ENTRY = DungeonEntry("downs", "The Downs", "Cold mounds.", 1, 35, 1, "in Bree", [], "a wight")
MAZE_ENTRY = DungeonEntry(
    "maze", "The Maze", "It winds.", 25, 37, 20, "in sand", ["No map"], "the Minotaur", "The Helm"
)
ATLAS = Atlas(
    WIDE,
    TALL,
    [FLOOR] * (WIDE * TALL),
    BREE.cell + 6,
    [BREE, GONDOLIN, MAZE],
    [DOWNS_ENTRY, replace(MAZE_ENTRY, conquered=True, deepest=37, reachable=True)],
)
HERO = CharacterEntry("Frodo", "Halfling", "Rogue", 40, "Bree", 0, 3, "Iron Champion")


def overland(at: int) -> Frame:
    floor = FloorView("land", "Middle-earth", 0, 0, WIDE, TALL)
    cells = [number for cell in range(WIDE * TALL) for number in (cell, 2 * FLOOR + 1)]
    return Frame(0, floor=floor, sites=ATLAS.sites, at=at, cells=cells)


async def open_atlas(player: Player, key: str) -> None:
    assert await player.sends(key) == requests.AskAtlas()
    await player.is_told(ATLAS)


async def test_a_site_is_drawn_named_and_entered_with_either_key() -> None:
    async with client(playing=True) as player:
        await player.is_told(overland(BREE.cell + 2))
        assert "..*.@.." in player.screen
        player.press("x")
        await player.sees("* Bree (visited); floor")
        player.press("escape")
        await player.is_told(Frame(0, at=BREE.cell, cells=[BREE.cell, 2 * STAIRS_UP + 1]))
        assert "* Bree  > enter" in player.screen
        assert await player.sends(">") == commands.TakeStairs()
        await player.is_told()
        assert await player.sends("<") == commands.TakeStairs()


async def test_a_stair_key_held_through_a_gate_does_not_lead_back(clock) -> None:
    async with client(playing=True) as player:
        assert await player.sends("<") == commands.TakeStairs()
        await player.is_told(overland(BREE.cell))
        for _ in range(3):
            clock.now += 0.5
            player.press("<")
            await player.is_told()
        assert sum(isinstance(sent, commands.TakeStairs) for sent in player.server.heard) == 1
        clock.now += 1
        assert await player.sends("<") == commands.TakeStairs()


async def test_the_world_map_shows_everything_and_travels_only_where_visited() -> None:
    async with client(playing=True) as player:
        await player.is_told(overland(ATLAS.at))
        await open_atlas(player, "O")
        for expected in ("Bree *", "* Gondolin", "Maze >", "you are here", "20/30"):
            assert expected in player.screen
        player.press("up", "enter")
        await player.sees("walk there first")
        assert await player.sends("down", "enter") == commands.Travel("bree")
        await open_atlas(player, "O")
        player.press(" ", "z")
        await player.sees("> The Maze")
        assert "Gondolin" not in player.screen
        assert await player.sends("right", "down", "enter") == commands.Travel("maze")


async def test_the_atlas_is_read_in_a_dungeon_and_follows_a_recall() -> None:
    async with client(playing=True) as player:
        await open_atlas(player, "O")
        player.press("left", "enter")
        await player.sees("no travel from a dungeon")
        await player.is_told(overland(BREE.cell))
        await until(lambda: player.server.heard[2:] == [requests.AskAtlas()] * 2)
        await player.is_told(ATLAS)
        assert await player.sends("left", "enter") == commands.Travel("bree")


async def test_the_dungeon_list_says_it_all_in_words_and_only_enter_travels() -> None:
    async with client(playing=True) as player:
        await player.is_told(overland(ATLAS.at))
        await open_atlas(player, "L")
        assert "Never entered; walk there first" in player.screen
        player.press("enter", "b")
        await player.sees("It winds.")
        facts = ("25-37  20 *✓»", "In sand", "The Minotaur", "The Helm: still to be had", "No map")
        for expected in (*facts, "Conquered; deepest 37"):
            assert expected in player.screen
        assert await player.sends("tab", "tab", "enter") == commands.Travel("maze")

        await player.sends("L")
        await player.is_told(replace(ATLAS, dungeons=[replace(MAZE_ENTRY, artifact_taken=True)]))
        assert "The Helm: already found" in player.screen and "20 *" not in player.screen


async def test_a_refused_atlas_gives_the_keys_back() -> None:
    async with client(playing=True) as player:
        await player.sends("O")
        await player.is_told(replies.Error("refused", "This world has no overland."))
        assert await player.sends("l") == commands.Walk("e")


@pytest.mark.parametrize(
    "atlas",
    [
        ATLAS,
        Atlas(0, -1, [], -5, [], []),
        Atlas(10**9, 10**9, [999, -1], 10**20, [replace(BREE, name="\x1b日本", cell=0)], []),
    ],
)
async def test_any_atlas_fills_any_window_exactly(atlas: Atlas) -> None:
    async with client(playing=True) as player:
        await player.sends("O")
        await player.is_told(atlas)
        director = player.app.director
        for key in (" ", "left", "z", "down", "enter", "tab", "b", "?"):
            director.press(key)
            for width, height in ((1, 1), (5, 4), (30, 9), (60, 5), (80, 24), (250, 80)):
                lines = ["".join(s.text for s in row) for row in director.paint(width, height)]
                assert [cell_len(line) for line in lines] == [width] * height
                assert "".join(lines).isprintable()


async def test_the_panel_holds_long_names_laws_and_a_presence() -> None:
    name, region = "The Ironman Deep Dive Challenge", "The Sacred Land of Mountains"
    title, laws = "Sovereign Beyond the Sea", ["Death is final", "One way", "Recall at the end"]
    status = first_frame().status
    assert status is not None
    async with client(playing=True) as player:
        await player.is_told(
            Frame(
                0,
                floor=FloorView("dive", name, 50, 127, 9, 9, region),
                feeling=FeelingView("special", commanding=True),
                laws=laws,
                status=replace(status, title=title),
            )
        )
        words = " ".join(line[: panel.WIDTH].strip() for line in player.screen.split("\n"))
        for expected in (name, region, title, *laws, "Feels special", "commanding presence"):
            assert expected in words


async def test_a_mirror_can_be_bashed_beside_a_door_and_walked_at() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, cells=[AT - 1, 2 * DOOR + 1]))
        assert await player.sends("F") == commands.Bash("w")
        await player.is_told(Frame(0, cells=[AT + 1, 2 * MIRROR + 1]))
        assert await player.sends("F", "right") == commands.Bash("e")
        assert await player.sends("right") == commands.Walk("e")


async def test_an_artifact_opens_its_story() -> None:
    phial = replies.KnownArtifact("phial", "the Phial", "It shines.", "Sam")
    async with client(playing=True) as player:
        assert await player.sends("A") == requests.AskArtifacts()
        await player.is_told(replies.Artifacts([phial]))
        assert "held by Sam" in player.screen and "It shines." in player.screen
        assert await player.sends("a") == requests.AskStory("phial")
        await player.is_told(Page("The Phial", [Section(text=["Found by Frodo."])]))
        assert "Found by Frodo." in player.screen
        player.press("escape")
        await player.sees("Known artifacts")


async def test_uniques_rankings_and_honours_can_be_read() -> None:
    async with client(playing=True) as player:
        assert await player.sends("U") == requests.AskUniques()
        assert await player.sends("escape", "H") == requests.AskRankings()
        assert await player.sends("escape", "W") == requests.AskWho()
        await player.is_told(replies.Who([HERO]))
        assert "Frodo, Iron Champion" in player.screen


async def test_a_retirement_is_a_farewell_and_no_death() -> None:
    async with client(playing=True) as player:
        gone = replies.Roster([replace(HERO, lives=0)])
        await player.is_told(replies.Died("", 0, retired=True), gone)
        assert "Farewell" in player.screen and "died" not in player.screen
        player.press("enter")
        await player.sees("Frodo, Iron Champion")
        assert "dead" not in player.screen.lower()
