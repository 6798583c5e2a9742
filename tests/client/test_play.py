"""Slips that a player makes in a hurry, and what the screen must tell them."""

from msgspec.structs import replace

from barrowdeep_protocol import commands
from barrowdeep_protocol.frames import ActorView, Frame, ItemView, Line, ShopView, Vitals, Ware
from barrowdeep_protocol.replies import Died, Error, Page, Section
from tests.client.piloted_client import client
from tests.client.scripted_server import AT, POTION, STAIRS_UP, WIDTH, until

CAP = ItemView(60, "a Cap", "]", "brown", "helm", 5, 1, 15)


async def test_ammunition_and_chests_are_known_by_their_flags() -> None:
    darts = ItemView(20, "9 Darts", "{", "grey", "dart", 0, 9, 1, ammo=True)
    coffer = ItemView(21, "a Coffer", "&", "grey", "coffer", 0, 1, 90, chest=True)
    async with client(playing=True) as player:
        await player.is_told(Frame(0, items=[darts], underfoot=[coffer]))
        assert "o open  D disarm" in player.screen
        assert await player.sends("o") == commands.Open()
        assert await player.sends("i", "a", "f", "k") == commands.Fire(darts.id, "n")


async def test_a_held_stair_key_does_not_lead_straight_back() -> None:
    async with client(playing=True) as player:
        assert await player.sends(">", ">") == commands.TakeStairs()
        await player.is_told(Frame(0, cells=[AT, 2 * STAIRS_UP + 1]))
        assert await player.sends(">", ".") == commands.Wait()
        await player.sees("These stairs go up: press <.")
        assert sum(isinstance(sent, commands.TakeStairs) for sent in player.server.heard) == 1
        assert await player.sends("<") == commands.TakeStairs()


async def test_casting_without_the_mana_takes_a_deliberate_yes() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, vitals=Vitals(20, 30, 0, 5)))
        player.press("m", "a")
        await player.sees("make you faint")
        assert await player.sends("enter", "h") == commands.Walk("w")
        assert await player.sends("m", "a", "y", "o") == commands.Cast("banish", symbol="o")


async def test_a_spell_list_with_nothing_to_choose_does_not_swallow_keys() -> None:
    async with client(playing=True) as player:
        assert await player.sends("G", "h") == commands.Walk("w")
        await player.is_told(Frame(0, spells=[]))
        assert await player.sends("m", "l") == commands.Walk("e")
        await player.sees("You carry no book")


async def test_aim_prefers_an_enemy_in_view_to_a_nearer_one_only_detected() -> None:
    detected = ActorView(7, AT + 4 * WIDTH, "an orc", "o", "green", 10, "orc")
    async with client(playing=True) as player:
        await player.is_told(Frame(0, actors=[detected, replace(detected, id=8, cell=AT + 7)]))
        assert await player.sends("f", "f") == commands.Fire(aim=(107, 30))


async def test_looking_visits_stairs() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, cells=[AT + 40, 2 * STAIRS_UP]))
        player.press("x")
        await player.sees("A staircase up (remembered)")


async def test_like_wares_share_a_row_and_a_stack_is_weighed_singly() -> None:
    wares = [Ware(CAP, 10), Ware(replace(CAP, id=61), 10), Ware(replace(POTION, id=50), 40)]
    async with client(playing=True) as player:
        await player.is_told(Frame(0, shop=ShopView("Armoury", "Gruk", wares)))
        assert player.screen.count("a Cap") == 1 and "a Cap x2" in player.screen
        assert "0.4 lb    40g" in player.screen
        assert await player.sends("a", "enter") == commands.Buy(60, 10)
        await player.is_told(Frame(0, shop=ShopView("Armoury", "Gruk", wares[1:])))
        assert await player.sends("a", "enter") == commands.Buy(61, 10)


async def test_slots_columns_and_leaving_read_plainly() -> None:
    figures = [("Blows", "x" * 19), ("Speed", "y"), ("Light", "3"), ("Aim", "9")]
    async with client(playing=True) as player:
        player.press("e")
        await player.sees("Empty: weapon, left ring")
        player.press("escape", "Q")
        await player.sees("can be killed")
        await player.sends("escape", "C")
        await player.is_told(Page("Frodo", [Section(rows=figures)]))
        assert "x  Light" in player.screen


async def test_a_refusal_wedges_neither_a_key_nor_a_list() -> None:
    async with client(playing=True) as player:
        player.press("l", "l", "M")
        await until(lambda: len(player.server.heard) == 5)
        # No frame follows, so the two steps are never acknowledged.
        await player.server.say(Error("too_fast", "You are sending too fast."))
        await player.sees("too fast")
        assert await player.sends("l") == commands.Walk("e")


async def test_steps_lost_with_the_link_do_not_wedge_their_key() -> None:
    async with client(playing=True) as player:
        player.press("l", "l")
        await until(lambda: len(player.server.heard) == 4)
        player.server.links[0].transport.abort()
        await player.sees("Connected again.")
        for seq in (1, 2, 3):
            assert await player.sends("l") == commands.Walk("e")
            await player.server.say(Frame(seq, vitals=Vitals(seq, 30, 4, 5)))
            await player.sees(f" {seq}/30")


async def test_a_death_shows_what_has_already_scrolled_out_of_the_log() -> None:
    lines = [Line("Your gear lies where you fell."), *(Line(f"Then {n}.") for n in range(5))]
    async with client(playing=True) as player:
        await player.is_told(Frame(0, lines=lines), Died("an orc", 2))
        assert "Your gear lies where you fell." in player.screen
