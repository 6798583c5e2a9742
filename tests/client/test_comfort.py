"""The keys and screens that spare a player macros and a manual."""

from msgspec.structs import replace

from barrowdeep_client import preferences
from barrowdeep_client.ui.app import Canvas
from barrowdeep_protocol import commands, frames
from barrowdeep_protocol.frames import ActorView, Frame, Line, Vitals
from tests.client.piloted_client import client
from tests.client.scripted_server import AT, POTION, SCROLL, STAIRS_UP, first_frame, until

ORC = ActorView(7, AT + 2, "an orc", "o", "green", 10, "orc")


async def test_heal_takes_the_least_that_suffices_even_from_a_menu() -> None:
    potions = [replace(POTION, id=heals, heals=heals) for heals in (5, 12, 20)]
    async with client(playing=True) as player:
        assert await player.sends("=", "-", "tab", "'", "l") == commands.Walk("e")
        await player.sees("nothing to escape with")
        await player.is_told(Frame(0, items=[*potions, replace(SCROLL, needs=None, escapes=9)]))
        assert await player.sends("=") == commands.Use(12)
        await player.is_told(Frame(0, vitals=Vitals(1, 30, 4, 5)))
        assert await player.sends("f", "=") == commands.Use(20)
        assert await player.sends("i", "-") == commands.Use(SCROLL.id)


async def test_the_hotbar_follows_a_kind_and_is_remembered() -> None:
    potion = replace(POTION, kind="healing")
    async with client(playing=True) as player:
        await player.is_told(Frame(0, items=[potion]))
        assert await player.sends("*", "a", "b", "escape", "f1") == commands.Use(potion.id)
        await player.is_told(Frame(0, items_gone=[potion.id]))
        assert await player.sends("f1", "l") == commands.Walk("e")
        await player.is_told(Frame(0, items=[replace(potion, id=77)]))
        assert await player.sends("f1") == commands.Use(77)
    [habits] = preferences.load().characters.values()
    assert habits.hotbar[1].kind == "healing"


async def test_getting_about_by_key_palette_and_mouse() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, cells=[AT + 9, 2 * STAIRS_UP]))
        assert await player.sends(";", "l") == commands.Run("e")
        assert await player.sends("/", "<") == commands.GoTo((109, 30))
        assert await player.sends("\\", *"expl", "enter") == commands.Explore()
        await player.is_told()
        y, row = next(pair for pair in enumerate(player.screen.split("\n")) if "@" in pair[1])
        heard = len(player.server.heard)
        player.app.director.click(row.index("@") - 3, y, primary=True)
        await until(lambda: len(player.server.heard) > heard)
        assert replace(player.server.heard[-1], seq=0) == commands.GoTo((97, 30))


async def test_a_fight_shows_the_boss_the_queue_the_pace_and_time_left(clock) -> None:
    status = replace(first_frame().status, conditions=[frames.Condition("Poisoned")])
    async with client(playing=True) as player:
        await player.sends("l")
        boss, bolt = replace(ORC, boss_percent=37), frames.Flash([AT + 1], "red")
        await player.server.say(
            Frame(1, [1], actors=[boss], status=status, timers={"Poisoned": 7}, pace="slowed")
        )
        for words in ("37%", "Next: E", "Time slowed", "Poisoned 7"):
            await player.sees(words)
        director = player.app.director
        director.ui.state.apply(flash := Frame(1, flashes=[bolt]))
        director.receive(flash)
        assert any(s.text == "*" for row in director.paint(80, 24) for s in row)
        clock.now += 1
        await player.sees("@.o")


async def test_history_is_searched_and_a_tip_is_given_once() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, lines=[Line("An Orc bites."), Line("You miss.")]))
        player.press("P", "/", *"orc")
        await player.sees('Messages with "orc"')
        assert player.screen.count("An Orc bites.") == 1 + player.screen.count("You miss.")
        assert "Tip:" in player.screen
    assert "spell" in preferences.load().hints_seen


async def test_monochrome_and_ascii_are_switched_on_in_play() -> None:
    async with client(playing=True) as player:
        await player.is_told(Frame(0, lines=[Line("Éowyn 日本")]))
        player.press("ctrl+o", "t", "t", "t", "a")
        await player.sees("Eowyn ????")
        assert player.screen.isascii()
        canvas = player.app.query_one(Canvas)
        styles = [segment.style for y in range(24) for segment in canvas.render_line(y)]
        assert not any(style.color or style.bgcolor for style in styles)
