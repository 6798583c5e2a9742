"""Solo runs through the real server: suspending, the daily try, the leaderboard, spectators."""

from datetime import timedelta

from barrowdeep.net import answers, keeper
from barrowdeep.store.database import utc_now
from barrowdeep_protocol.commands import GiveUp, Pray, Wait
from barrowdeep_protocol.replies import Died, Entered, Page, Roster
from barrowdeep_protocol.requests import AskRuns, CreateCharacter, Leave, Play, Watch
from barrowdeep_protocol.social import AllowWatchers
from tests.support.server import PASSWORD, command, query, until
from tests.support.terminal import ENTER
from tests.undervault.vault import descend_to


def whole(hero):
    floor = hero.floor
    monsters = [(it.kind.id, it.cell, it.hp, it.sleep) for it in floor.monsters]
    return (
        (hero.cell, hero.hp, hero.run, hero.has_prayed, floor.serial, floor.clock.now),
        (monsters, sorted(floor.piles), floor.hidden, bytes(hero.sight.memory.terrain)),
    )


def waiting_floors(server):
    return [floor for floor in server.world.floors if floor.owner]


async def test_a_suspended_run_leaves_memory_and_resumes_as_it_was_even_after_a_restart(
    start_server,
):
    server = await start_server()
    ann = await server.join("Ann", "undervault")
    assert (ann.state.solo, ann.state.class_, ann.state.symbols["?"]) == (True, "Seeker", "☥")
    for move in (Wait(), Pray(), Wait()):
        await ann.do(move)
    before = whole(server.body("Ann"))
    await ann.ask(Leave(), Roster)
    await until(lambda: not waiting_floors(server))
    await ann.ask(Play("Ann"), Entered)
    assert whole(server.body("Ann")) == before

    await ann.close()
    await server.stop()
    server = await start_server()
    assert not waiting_floors(server)
    ann = await (await server.login("Ann")).play("Ann")
    assert whole(server.body("Ann")) == before
    assert (ann.state.run.turns, ann.state.status.can_pray) == (3, False)

    await ann.ask(GiveUp(), Died)
    assert query(server.data, "SELECT count(*) FROM floors WHERE owner > 0") == [(0,)]


async def test_the_map_is_saved_with_every_move(server):
    ann = await server.join("Ann", "undervault")
    await ann.do(Wait())
    await server.keeper.saver.commit()
    assert query(server.data, "SELECT count(*) FROM map_memories") == [(1,)]


async def test_each_account_has_one_try_a_day_and_the_best_come_first(server, monkeypatch):
    def set_the_clock(moment):
        for module in (keeper, answers):
            monkeypatch.setattr(module, "utc_now", lambda: moment)

    set_the_clock(now := utc_now())
    ann, bob, cat = [await server.join(name, "undervault_daily") for name in ("Ann", "Bob", "Cat")]
    assert ann.state.cells == bob.state.cells
    descend_to(server.world, server.body("Bob"), 3)
    await cat.do(Wait())
    await ann.ask(GiveUp(), Died)
    await until(lambda: not ann.state.playing)
    again = CreateCharacter("Anna", "", "", "undervault_daily")
    assert "today's try" in (await ann.ask(again)).text
    await ann.ask(CreateCharacter("Annie", "", "", "undervault"), Roster)

    today, yesterday, ever = (await ann.ask(AskRuns(), Page)).sections
    assert today.heading == f"Daily Undervault, {now.date()}"
    assert today.rows == [
        ("1. Bob", "floor 3, 0 XP, 2 turns; still going"),
        ("2. Ann", "floor 1, 0 XP, 0 turns; gave up"),
        ("3. Cat", "floor 1, 0 XP, 1 turn; still going"),
    ]
    assert (yesterday.rows, [name for name, _ in ever.rows]) == ([], ["1. Annie"])

    set_the_clock(now + timedelta(days=1))
    await ann.ask(again, Roster)
    boards = (await bob.ask(AskRuns(), Page)).sections
    assert [len(board.rows) for board in boards] == [1, 3, 1]


async def test_a_spectator_sees_the_run_move_by_move(server):
    ann = await server.join("Ann", "undervault")
    await ann.do(AllowWatchers(True))
    eve = (await server.register("Eve")).listen()
    entered = await eve.ask(Watch("Ann"), Entered)
    assert (entered.watching, entered.solo) == (True, True)
    await ann.do(Wait())
    await until(lambda: eve.state.run and eve.state.run.turns == 1)
    assert eve.state.cells == ann.state.cells


async def test_it_is_played_in_the_real_client(process, open_terminal, tmp_path):
    (process.data / "content").mkdir(exist_ok=True)
    (process.data / "content" / "soon.toml").write_text("dungeon.undervault.pursuer.warns_at = 3")
    process.start()
    await process.register("Ann")
    ann = open_terminal(
        command("barrowdeep", process.url, "--account", "Ann"),
        BARROWDEEP_PASSWORD=PASSWORD,
        BARROWDEEP_HOME=str(tmp_path / "ann"),
    )
    ann.expect("Daily Undervault")
    ann.type("\x1b[F" + ENTER)
    ann.expect("name your hero")
    ann.type("Elra" + ENTER)
    ann.expect("▼1/26 HP:22/22 AC:14 ST:12 LV:1 XP:0")
    ann.until(lambda: ann.rows[0].startswith("The Undervault, depth 1."))
    ann.until(lambda: ann.rows[-1].rstrip().endswith("T:0 ➹10 ♀"))
    for keys, shown in [
        ("5", "T:1"),
        ("Fk", "9 bolts left."),
        (" ", "? keys"),
        ("\t", "9 bolts left."),
        ("M", "In view"),
        ("qi", "Elven Longsword"),
    ]:
        ann.type(keys)
        ann.expect(shown)
    ann.type("\x1b")
    ann.until(lambda: not ann.shows("Elven Longsword"))
    ann.type("5")
    ann.expect("Press Space to go on")
    ann.type("555 5")
    ann.expect("T:4 ")
    ann.type("\x0fa")
    ann.expect("D1/26")
    ann.until(lambda: all(row.isascii() for row in ann.rows))
    ann.type("\x1b")
    ann.until(lambda: not ann.shows("ASCII only"))
    ann.type("S")
    ann.expect("Your characters")
    ann.until(lambda: query(process.data, "SELECT turns FROM runs") == [(4,)])
    ann.type("s")
    ann.expect("floor 1, 0 XP, 4 turns; still going")
