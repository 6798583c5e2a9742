"""A character's one body: entering, being taken over, lingering and coming back."""

import asyncio

import pytest

from barrowdeep.rules.statuses import afflict
from barrowdeep_protocol.commands import Walk
from barrowdeep_protocol.replies import CLOSE_REPLACED, Died, Entered, Roster
from barrowdeep_protocol.requests import CreateCharacter, Leave, Play
from tests.support.server import query, until


async def drop(server, bot):
    body = server.body(bot.state.character)
    await bot.close()
    await until(lambda: body not in server.host.seats)


async def forgotten(server, name):
    await server.keeper.saver.commit()
    await until(lambda: not server.body(name))


async def test_racing_logins_share_one_body(server):
    first = await server.join("Ann")
    await drop(server, first)
    await forgotten(server, "Ann")
    rivals = [(await server.resume(first)).listen() for _ in range(4)]
    await asyncio.gather(*(rival.send(Play("Ann")) for rival in rivals))
    await until(lambda: sum(bool(rival.lost) for rival in rivals) == 3)
    [winner] = [rival for rival in rivals if not rival.lost]
    assert {rival.lost.close_code for rival in rivals if rival.lost} == {CLOSE_REPLACED}
    await until(lambda: len(server.gate.links) == 1)
    assert await winner.is_served() and server.in_play() == ["Ann"]


@pytest.mark.parametrize("in_the_dungeon", [False, True])
async def test_the_old_socket_s_closing_does_not_end_the_new_connection(server, in_the_dungeon):
    old = await server.join("Ann")
    if in_the_dungeon:
        await old.go_down()
    # As after a change of network: the old socket is deaf, and the server thinks it alive.
    old.socket.transport.pause_reading()
    new = await (await server.resume(old)).play("Ann")
    await old.send(Walk("e"))
    await old.close()
    await until(lambda: len(server.gate.links) == 1)
    server.skip(11)
    assert await new.is_served() and server.in_play() == ["Ann"]
    assert new.state.at == old.state.at


async def test_a_dropped_link_leaves_town_at_once(server):
    ann, bob = await server.join("Ann"), await server.join("Bob")
    await until(lambda: bob.sees("Ann"))
    await drop(server, ann)
    assert server.in_play() == ["Bob"]
    await until(lambda: not bob.sees("Ann"))


@pytest.mark.parametrize("politely", [False, True])
async def test_a_character_lingers_ten_seconds_in_a_dungeon(server, data, politely):
    ann = await server.join("Ann")
    await ann.go_down()
    before = server.world.now
    await (ann.ask(Leave(), Roster) if politely else drop(server, ann))
    after = server.world.now
    server.skip(before + 9.9 - after)
    assert server.in_play() == ["Ann"]
    server.skip(after + 10.1 - server.world.now)
    assert server.in_play() == []
    await forgotten(server, "Ann")
    assert query(data, "SELECT place, x, y FROM characters") == [
        ("barrow_downs", *ann.state.xy(ann.state.at))
    ]


@pytest.mark.parametrize("away_seconds", [3, 40])
async def test_coming_back_finds_the_timers_as_they_were(server, away_seconds):
    ann = await server.join("Ann")
    await ann.go_down()
    body, turns_a_second = server.body("Ann"), 20
    with server.changing(body.floor):
        afflict(body, "blessed", 9000)
    await drop(server, ann)
    server.skip(away_seconds)
    if lingers := away_seconds < 10:
        assert body.present
    else:
        await forgotten(server, "Ann")
    since, blessed = server.world.now, body.statuses["blessed"]
    feeling_in = server.world.feeling_wait(body)
    assert blessed <= 9001 - min(away_seconds, 10) * turns_a_second and feeling_in > 0

    again = await (await server.resume(ann)).play("Ann")
    passed = server.world.now - since
    assert (server.body("Ann") is body) == lingers and again.state.at == ann.state.at
    assert 0 <= blessed - server.body("Ann").statuses["blessed"] <= passed * turns_a_second + 1
    assert -0.01 <= feeling_in - again.state.feeling.wait <= passed + 0.01
    server.skip(11)
    assert server.in_play() == ["Ann"]


async def test_a_last_death_returns_to_the_roster_and_frees_a_place(start_server):
    server = await start_server(characters_per_account=1)
    ann = await server.join("Ann")
    await ann.go_down()
    server.body("Ann").lives = 1
    server.slay("Ann")
    [roster] = await until(lambda: ann.all(Roster))
    assert [(entry.name, entry.lives) for entry in roster.characters] == [("Ann", 0)]
    assert [death.lives for death in ann.all(Died)] == [0]
    assert (await ann.ask(Play("Ann"))).text == "Ann is dead for good."
    await ann.ask(CreateCharacter("Heir", "human", "warrior"), Roster)
    await ann.ask(Play("Heir"), Entered)
    assert server.in_play() == ["Heir"]
