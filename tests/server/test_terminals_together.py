"""Playing together through the real client, in real terminals.

The server runs in the test's own loop, so that the test can set each scene.
"""

import asyncio

import pytest

from barrowdeep.rules.items import custody, making
from barrowdeep.rules.space.squares import free_squares_near
from barrowdeep_protocol.common import STEPS
from tests.server.company import send_below
from tests.support.server import DEADLINE, PASSWORD, command, query, until
from tests.support.terminal import ENTER

TOWN = "#1#"
"""The door of Bree's General Store."""
WALK_KEYS = {"n": "k", "s": "j", "w": "h", "e": "l", "nw": "y", "ne": "u", "sw": "b", "se": "n"}


async def see(terminal, words):
    await asyncio.to_thread(terminal.expect, words)


async def see_no(terminal, words):
    await asyncio.to_thread(terminal.until, lambda: not terminal.shows(words))


async def follow(terminal, *steps):
    """Each step is what to wait for, and what to type then."""
    for words, keys in steps:
        await see(terminal, words)
        terminal.type(keys)


@pytest.fixture
def sit_down(server, open_terminal):
    async def sit_down(name, *, playing=True):
        bot = await server.register(name)
        await bot.connection.create_character(name, "human", "warrior")
        await bot.close()
        options = ["--account", name, *["--character", name] * playing]
        terminal = open_terminal(
            command("barrowdeep", server.url, *options), BARROWDEEP_PASSWORD=PASSWORD
        )
        await see(terminal, TOWN if playing else "Your characters")
        return terminal

    return sit_down


@pytest.fixture
async def pair(sit_down):
    return await asyncio.gather(sit_down("Ann"), sit_down("Bob"))


def key_towards(player, cell):
    width = player.floor.grid.width
    return next(
        WALK_KEYS[way] for way, (dx, dy) in STEPS.items() if player.cell + dy * width + dx == cell
    )


def stand_beside(server, player, cell):
    with server.changing(player.floor):
        floor = player.floor
        floor.move(player, next(each for each in free_squares_near(floor, cell, 1) if each != cell))


def stand_in_the_open(server, actor):
    """The cave is made at random, and may have left it in a dead end."""
    floor = actor.floor
    squares = floor.cells_where(lambda terrain: terrain.id == floor.theme.ground)
    clear = {cell for cell in squares if floor.grid.is_free(cell)}
    with server.changing(floor):
        floor.move(actor, next(cell for cell in squares if clear >= set(floor.grid.box(cell, 1))))


async def strike_until(condition, terminal, player, foe):
    async with asyncio.timeout(DEADLINE):
        while not condition():
            terminal.type(key_towards(player, foe.cell))
            await asyncio.sleep(0.1)


def in_the_panel(terminal, name):
    return any(name in row and "100%" in row for row in terminal.rows)


async def test_a_party_forms_and_both_earn_from_one_kill(server, pair):
    ann, bob = pair
    ann.type("Y")
    await follow(ann, ("Invite a player", "i"), ("in view,", ENTER))
    await follow(bob, ("Ann invites you to a party.", "J"))
    await until(lambda: in_the_panel(ann, "Bob") and in_the_panel(bob, "Ann"))

    floor, bodies = send_below(server, "Ann", "Bob"), [server.body("Ann"), server.body("Bob")]
    with server.changing(floor):
        [foe] = floor.monsters
        foe.hp = foe.max_hp = 10_000
    stand_in_the_open(server, foe)
    for terminal, body in zip(pair, bodies, strict=True):
        stand_beside(server, body, foe.cell)
        await see(terminal, "Wight-King")
        await strike_until(lambda body=body: body.helped_at is not None, terminal, body, foe)
    assert [body.exp for body in bodies] == [0, 0]
    # With no health to regain while a key is on its way.
    foe.hp = foe.max_hp = 1
    await strike_until(lambda: not foe.present, ann, bodies[0], foe)
    assert bodies[0].exp == bodies[1].exp > 0
    for terminal in pair:
        await see(terminal, f" {int(bodies[0].exp)}/")


async def test_a_trade_needs_both_to_confirm_the_same_offers(server, data, pair):
    ann, bob = pair
    giver, payer = server.body("Ann"), server.body("Bob")
    purses, held = (giver.gold, payer.gold), sum(item.count for item in payer.pack.items)
    ann.type("%")
    await follow(ann, ("in view,", ENTER))
    await follow(bob, ("Ann asks to trade.", "J"))
    await follow(ann, ("Trade with Bob", "o"), ("Offer what?", ENTER), ("How many?", ENTER))
    await follow(bob, ("0 gold, 1 item", "g"), ("How many?", "5" + ENTER))
    await follow(ann, ("5 gold, 0 items", "y"))
    await follow(bob, ("Ann: CONFIRMED", "g"), ("How many?", "7" + ENTER))
    await follow(bob, ("7 gold, 0 items", ""), ("Ann: not confirmed", "y"))
    await see(ann, "Bob's offer changed")
    await see(ann, "Bob: CONFIRMED")
    assert (giver.gold, payer.gold) == purses
    ann.type("y")
    for terminal in pair:
        await see_no(terminal, "Trade with")
    saved = query(data, "SELECT gold FROM characters ORDER BY name")
    assert saved == [(purses[0] + 7,), (purses[1] - 7,)]
    assert sum(item.count for item in payer.pack.items) == held + 1


async def test_a_ghost_is_raised_by_a_friend_and_then_by_the_temple(server, pair):
    ann, bob = pair
    floor, ghost, friend = send_below(server, "Ann", "Bob"), server.body("Ann"), server.body("Bob")
    stand_in_the_open(server, ghost)
    stand_beside(server, friend, ghost.cell)
    with server.changing(floor):
        for item in friend.pack.items:
            if not item.worn:
                custody.destroy(item, friend.pack)
        content = server.world.content
        scroll = making.plain_item(content, floor.rng, content.items["scroll_of_life"])
        custody.create(scroll, friend.pack)
    server.slay("Ann")
    await follow(ann, ("with 2 lives left", ENTER))
    await see_no(ann, "You have died")
    assert ghost.ghost and ghost.floor is floor
    bob.type("r")
    await follow(bob, ("Scroll", ENTER))
    await until(lambda: not ghost.ghost)
    await see(ann, "live again")

    server.slay("Ann")
    await follow(ann, ("with 1 life left", ENTER))
    await see_no(ann, "You have died")
    ann.type(ENTER)
    await see(ann, "Go to Bree")
    [letter] = [
        row.partition("Go to Bree")[0].split()[-1][0] for row in ann.rows if "Go to Bree" in row
    ]
    ann.type(letter)
    await see(ann, TOWN)
    ann.type(ENTER)
    await follow(ann, ("Go to the temple", "t"))
    await until(lambda: not ghost.ghost)
    assert (ghost.floor.place.id, ghost.lives) == ("bree", 1)


async def test_a_watcher_follows_a_player_until_turned_away(server, sit_down):
    ann, eve = await asyncio.gather(sit_down("Ann"), sit_down("Eve", playing=False))
    ann.type("&")
    await follow(ann, ("Allow watchers", "w"), ("Others may watch you.", ""))
    eve.type("w")
    await follow(eve, ("Ann, ", ENTER), (TOWN, ""))
    send_below(server, "Ann")
    await see(eve, "Barrow-Downs")
    await follow(ann, ("Turn away Eve", "\x1b[B" + ENTER))
    await follow(eve, ("Your characters", "w"), ("Ann, ", ENTER))
    await see(eve, "cannot be watched")
    await see_no(ann, "Turn away Eve")


async def test_a_cut_link_mends_by_itself_in_the_dungeon(server, sit_down):
    ann = await sit_down("Ann")
    floor, body = send_below(server, "Ann"), server.body("Ann")
    stand_in_the_open(server, body)
    await see(ann, "Barrow-Downs")
    server.host.seats[body].session.link.abort()
    await see(ann, "Connected again.")
    await until(lambda: server.host.seats)
    body = server.body("Ann")
    goal = next(cell for cell in free_squares_near(floor, body.cell, 1) if cell != body.cell)
    ann.type(key_towards(body, goal))
    await until(lambda: body.cell == goal)
    assert body.floor is floor and server.in_play() == ["Ann"]
