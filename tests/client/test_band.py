"""Leading a band from the keyboard."""

from barrowdeep_protocol import bands, commands
from barrowdeep_protocol.bands import Adventurer, BandView, Draft, HouseView, Option
from barrowdeep_protocol.frames import Frame, Line
from tests.client.piloted_client import client
from tests.client.scripted_server import AT, STAIRS_UP, until


def member(number, name, hp, **more):
    return Adventurer(number, name, "Elf Thief", "Snitch", 1, hp, hp, 0, 0, "bold", **more)


BAND = [
    member(0, "Ann", 120, may_train=True, runes=8),
    member(1, "Borin", 9, may_train=True, runes=61),
    member(2, "Cara", 9, may_train=True, runes=99, dead=True),
]


async def test_the_guild_lines_up_the_band_trains_it_at_a_key_and_gives_the_odds() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, band=BandView(BAND), house=HouseView("guild")))
        rows = [row for row in player.screen.split("\n") if "can train" in row]
        assert len(rows) == 3 and len({row.index("can train") for row in rows}) == 1
        player.press("A")
        await until(lambda: isinstance(player.server.heard[-2], bands.Train))
        player.press("R")
        await player.sees("Ann, in hand, has 8%; Borin would have 61%.")
        assert [it.member for it in player.server.heard if isinstance(it, bands.Train)] == [0, 1]


async def test_a_stair_key_walks_to_known_stairs_but_on_a_battlefield_retreats() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, cells=[AT + 9, 2 * STAIRS_UP]))
        assert await player.sends("<") == commands.GoTo((109, 30))
        await player.is_told(Frame(0, band=BandView(BAND, battlefield=True)))
        assert await player.sends("<") == commands.TakeStairs()


async def test_the_end_of_the_quest_stays_on_show_until_it_has_been_read() -> None:
    async with client(playing=True) as player:
        lines = [Line("Kairn is safe.", grave=True), *(Line(f"Gift {n}.") for n in range(9))]
        await player.is_told(Frame(0, band=BandView(BAND), lines=lines))
        assert "Kairn is safe." in player.screen and "Gift 8." in player.screen
        assert await player.sends("l", "enter", "h") == commands.Walk("w")


async def test_bonus_points_can_be_taken_back_and_must_all_be_spent() -> None:
    only = [Option("bard", "Bard")]
    draft = Draft("Ann", "Elf", {"strength": 97, "wisdom": 10}, 9, 0, only, [], own=True)
    async with client(playing=True) as player:
        await player.is_told(Frame(0, band=BandView(BAND), house=HouseView(draft=draft)))
        player.press("*", "enter", "left")
        await player.sees("7 points left")
        shape = await player.sends("down", "*", "enter", "enter")
        assert shape == bands.Shape({"strength": 2, "wisdom": 7}, "bard", [])
