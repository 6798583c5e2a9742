"""Parties, chat, trade, the locker, ghosts and watching."""

from pathlib import Path

from msgspec.structs import replace

from barrowdeep_protocol import commands, frames, replies, requests, social
from barrowdeep_protocol.frames import ActorView, Frame, Member, Offer, PartyView, TradeView
from tests.client.piloted_client import client
from tests.client.scripted_server import AT, ENTERED, POTION, WAND, first_frame

SAM = ActorView(9, AT + 1, "Sam", "@", "blue", 4, ally=True)


async def test_a_party_is_joined_with_one_key_and_its_members_are_found_and_healed() -> None:
    members = [Member("Sam", 3, 4, "Downs", 3, AT + 1), Member("Pip", 3, 10, "Downs", 3, AT - 12)]
    async with client(playing=True) as player:
        await player.is_told(Frame(0, proposals=[frames.Proposal("party", "Sam")]))
        assert "Sam invites you to a party" in player.screen
        assert await player.sends("J") == social.JoinParty("Sam")
        party, potion = PartyView("Walkers", "Frodo", members), replace(POTION, shareable=True)
        await player.is_told(Frame(0, party=party, actors=[SAM], items=[potion]))
        assert "Pip 12 W" in player.screen and "40%" in player.screen
        figures = [s for row in player.app.director.paint(80, 24) for s in row if s.text == "@"]
        assert [bool(s.style and s.style.reverse) for s in figures] == [True, False, True]
        assert await player.sends("!", "a") == commands.Use(POTION.id, ally="Sam")
        assert await player.sends("Y", "a", "k") == social.Kick("Sam")


async def test_chat_goes_where_its_prefix_or_tab_says() -> None:
    expected = {
        "#: hi": requests.Say("hi", "floor"),
        "!:hi": requests.Say("hi", "party"),
        "Pip: hi": requests.Say("hi", "private", "Pip"),
        "+: a-b=c": requests.Say("a-b=c", "private", "Sam"),
        "12:30 then": requests.Say("12:30 then"),
    }
    async with client(playing=True) as player:
        whisper = replies.Chat("psst", "Sam", "private", "Frodo")
        await player.is_told(whisper, replace(whisper, old=True))
        assert player.screen.count("[private] <Sam> psst") == 1
        assert {line: await player.sends(":", *line, "enter") for line in expected} == expected
        assert await player.sends(":", "tab", "x", "enter") == requests.Say("x", "floor")


async def test_a_trade_confirms_what_was_shown_and_not_an_offer_just_shrunk() -> None:
    trade = TradeView("Sam", 4, Offer(), Offer([replace(WAND, id=70)], 50, confirmed=True))
    async with client(playing=True) as player:
        await player.is_told(Frame(0, trade=trade))
        assert "Sam: CONFIRMED" in player.screen
        assert await player.sends("o", "a", "2", "enter") == social.SetOffer([(POTION.id, 2)])
        assert await player.sends("g", "9", "enter") == social.SetOffer([(POTION.id, 2)], 9)
        assert await player.sends("y") == social.ConfirmTrade(4)
        player.app.director.ui.state.apply(shrunk := Frame(0, trade=TradeView("Sam", 5)))
        player.app.director.receive(shrunk)
        assert "Sam's offer changed" in str(player.app.director.paint(80, 24))
        player.app.director.press("y")
        assert await player.sends("escape") == social.CloseTrade()


async def test_the_locker_opens_and_takes_and_gives() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, locker=frames.LockerView(8, [replace(WAND, id=70)])))
        assert await player.sends("a") == commands.Fetch(70)
        assert await player.sends("tab", "a", "2", "enter") == commands.Stash(POTION.id, 2)


async def test_a_ghost_saves_a_dump_and_drifts(client_home: Path) -> None:
    async with client(playing=True) as player:
        death = replies.Died("an orc", 2, dump=replies.Page("Frodo the Late", []))
        await player.is_told(Frame(0, status=replace(first_frame().status, ghost=True)), death)
        assert "an orc" in player.screen and "temple" in player.screen
        assert await player.sends("s", "enter", "<") == commands.Drift()
        assert [f.read_text() for f in (client_home / "dumps").iterdir()] == ["Frodo the Late\n"]


async def test_a_watcher_sends_no_command() -> None:
    async with client(playing=True) as player:
        await player.is_told(replace(ENTERED, character="Sam", watching=True), first_frame())
        assert "Watching Sam" in player.screen
        assert await player.sends("l", "=", "escape") == requests.Leave()


async def test_an_entrance_with_a_warning_takes_a_deliberate_yes() -> None:
    site = frames.SiteView("dive", "The Dive", AT, ">", "red", warning="Death is final.")
    async with client(playing=True) as player:
        await player.is_told(Frame(0, sites=[site]))
        assert await player.sends(">", "enter", ".") == commands.Wait()
        assert await player.sends(">", "y") == commands.TakeStairs()
