"""The screens and keys of the real application."""

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from barrowdeep_client.ui.keys import KEY_TABLE
from barrowdeep_protocol import commands, requests
from barrowdeep_protocol.codec import ClientMessage
from barrowdeep_protocol.frames import ActorView, Frame, Line, ShopView, Vitals, Ware
from barrowdeep_protocol.replies import CLOSE_REPLACED, Chat, Died, Page, Paused, Roster, Section
from tests.client.piloted_client import client
from tests.client.scripted_server import (
    AT,
    DOOR,
    PASSWORD,
    POTION,
    SCROLL,
    WAND,
    WIDTH,
)

NEAR_ORC = ActorView(7, AT + 2, "an orc", "o", "green", 10, "orc", unaware=True)
FAR_ORC = ActorView(8, AT - 5, "an orc", "o", "green", 3, "orc")
FRIEND = ActorView(9, AT + WIDTH, "Sam", "@", "blue", 10)
SHOP = ShopView("Alchemist", "Mauser", [Ware(replace(POTION, id=50), 40)], [(WAND.id, 9)])


async def test_a_newcomer_registers_and_makes_a_character() -> None:
    async with client(playing=False) as player:
        player.press(*"ann", "enter", *"friend", "enter")
        await player.sees("Wrong account name or password.")
        player.press("ctrl+n", *PASSWORD, "enter", *"mellon124", "enter")
        await player.sees("The two passwords differ.")
        player.press(*PASSWORD, "enter", *PASSWORD, "enter")
        await player.sees("Digs well")
        player.press("enter")
        await player.sees("Choose a class")
        assert "Priest" in player.screen and "Mage" not in player.screen
        player.press("enter", *"Gimli", "enter")
        await player.sees("Barrow-Downs")
        assert player.server.heard[1:] == [
            requests.Register("ann", PASSWORD),
            requests.CreateCharacter("Gimli", "dwarf", "priest"),
            requests.Play("Gimli"),
        ]


async def test_keys_make_complete_commands() -> None:
    expected: dict[str, ClientMessage] = {
        "k": commands.Walk("n"),
        "pagedown": commands.Walk("se"),
        "1": commands.Walk("sw"),
        "escape": commands.Cancel(),
        "q a": commands.Use(POTION.id),
        "i a d 2 enter": commands.Drop(POTION.id, 2),
        "r a b": commands.Use(SCROLL.id, on_item=WAND.id),
        "z a enter": commands.Use(WAND.id, aim=(102, 30)),
        "f tab f": commands.Fire(aim=(95, 30)),
        "f y": commands.Fire(aim="nw"),
        "v a * up enter": commands.Throw(POTION.id, (102, 29)),
        "m a o": commands.Cast("banish", symbol="o"),
        "o": commands.Open("n"),
        "c left": commands.Close("w"),
        "e a t": commands.TakeOff(4),
        ": h i enter": requests.Say("hi"),
        "x tab enter": requests.AskMonster("orc"),
    }
    async with client(playing=True) as player:
        door = [AT - WIDTH, 2 * DOOR + 1]
        await player.is_told(Frame(0, cells=door, actors=[FAR_ORC, NEAR_ORC, FRIEND]))
        assert {keys: await player.sends(*keys.split()) for keys in expected} == expected


async def test_every_key_in_the_table_does_something() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, shop=SHOP))
        director = player.app.director
        posted: list[requests.Request] = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(director.ui.session, "send", posted.append)
            patch.setattr(director.ui, "quit", lambda: posted.append(requests.Leave()))
            for key in (k for group in KEY_TABLE.values() for b in group for k in b.keys):
                del director.ui.modes[1:]
                director.ui.log.clear()
                before = director.paint(80, 24), len(posted)
                director.press(key)
                assert (director.paint(80, 24), len(posted)) != before, key


async def test_an_open_menu_follows_the_world_but_keeps_its_letters() -> None:
    async with client(playing=True) as player:
        player.press("a")
        await player.sees("Use what?")
        await player.is_told(Frame(0, items_gone=[POTION.id], vitals=Vitals(3, 30, 4, 5)))
        assert "Potions" not in player.screen and "3/30" in player.screen
        assert await player.sends("a", "c", "up") == commands.Use(WAND.id, aim="n")


async def test_a_shop_opens_on_entering_and_trades_at_the_price_shown() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, shop=SHOP))
        assert await player.sends("a", "*", "enter") == commands.Buy(50, 40, 2)
        assert await player.sends("tab", "a", "enter") == commands.Sell(WAND.id, 9)
        player.press("escape")
        await player.is_told(Frame(0, shop=SHOP))
        assert "Mauser" not in player.screen
        player.press("enter")
        await player.sees("Mauser")


async def test_the_map_marks_the_unaware_and_the_log_folds_repeats() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, actors=[NEAR_ORC, FAR_ORC], lines=[Line("You miss.")] * 3))
        assert "...o....@.o......" in player.screen and "You miss. x3" in player.screen
        row = next(
            row for row in player.app.director.paint(80, 24) if any(s.text == "@" for s in row)
        )
        assert [bool(s.style and s.style.underline) for s in row if s.text == "o"] == [False, True]
        player.press("x")
        await player.sees("An orc (unhurt, unaware of you)")


async def test_hostile_text_is_shown_and_never_obeyed() -> None:
    hostile = "[/b][@click=app.quit]\x1b]0;x\x07\u202e日本"
    async with client(playing=True) as player:
        await player.is_told(
            Chat(hostile, "[red]"),
            Frame(
                0,
                actors=[
                    replace(NEAR_ORC, name=hostile, glyph="\x1b"),
                    replace(FAR_ORC, glyph="日"),
                ],
                items=[replace(POTION, name=hostile)],
            ),
        )
        for keys in ("x", "escape i", "escape P", "escape C"):
            player.press(*keys.split())
            await player.is_told(Page(hostile, [Section(hostile, [(hostile, hostile)], [hostile])]))
            assert "<[red]> [/b][@click=app.quit]]0;x日本" in player.screen or keys == "x"
            for row in player.screen.split("\n"):
                assert row.isprintable() and cell_len(row) == 80


@pytest.mark.parametrize("playing", [False, True])
async def test_every_screen_fills_a_window_of_any_size_exactly(playing: bool) -> None:
    routes = ["", "i", "i a", "d a", "e", "m", "m a", "x", "f", "T", "?", "P", "M", "C", ":", "Q"]
    routes[:0] = [*"YK%&*/VZ;\\}", "* a", "P /", "ctrl+o"]
    async with client(playing=playing) as player:
        director = player.app.director

        def check_every_size() -> None:
            for width in (0, 1, 3, 5, 9, 30, 59, 60, 80, 250):
                for height in (0, 1, 2, 4, 9, 24, 80):
                    rows = director.paint(width, height)
                    widths = [sum(cell_len(segment.text) for segment in row) for row in rows]
                    assert widths == [width] * height or width == 0, director.ui.top

        if playing:
            await player.is_told(Paused(True), Frame(0, shop=SHOP, actors=[NEAR_ORC]))
        else:
            check_every_size()
            player.press(*"ann", "enter", *PASSWORD, "enter")
            await player.sees("Your characters")
            routes = ["", "n", "n a", "n a a"]
        for route in routes:
            check_every_size()
            del director.ui.modes[1:]
            for key in route.split():
                director.press(key)
        check_every_size()

        for size in ((1, 1), (160, 50)):
            await player.pilot.resize_terminal(*size)
        await player.sees("Leave?" if playing else "Name your Dwarf Priest")
        assert len(player.screen.split("\n")) == 50


async def test_a_last_death_is_read_before_the_character_list() -> None:
    async with client(playing=True) as player:
        await player.is_told(Died("an orc", 0), Roster([]))
        player.press(*"hjkl")
        await player.pilot.pause()
        assert "That was your last life." in player.screen
        player.press("enter")
        await player.sees("Your characters")


async def test_a_dropped_link_is_resumed_with_the_token() -> None:
    async with client(playing=True) as player:
        player.server.links[0].transport.abort()
        await player.sees("Connected again.")
        assert player.server.heard[2:] == [requests.Resume("first-token"), requests.Play("Frodo")]
        assert await player.sends("l") == commands.Walk("e")

        player.server.token = "another"
        player.server.links[1].transport.abort()
        await player.sees("Reconnecting")
        await player.sees("Please log in again.")


async def test_a_character_taken_by_another_login_is_not_taken_back() -> None:
    async with client(playing=True) as player:
        await player.server.links[0].close(CLOSE_REPLACED)
        await player.sees("played from elsewhere")
        assert "Log in" in player.screen and len(player.server.links) == 1
