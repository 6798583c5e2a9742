"""Watchers see what a consenting player sees, and touch nothing."""

import pytest

from barrowdeep_protocol.commands import SearchMode, Walk
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Chat, Died, Entered, Roster
from barrowdeep_protocol.requests import AskDump, Leave, Play, Say, TurnAway, Watch
from barrowdeep_protocol.social import AllowWatchers, Invite
from tests.server.company import band_together, hear_all, said_to, send_below
from tests.support.server import until

PICTURE = (
    "floor",
    "cells",
    "at",
    "items",
    "piles",
    "vitals",
    "status",
    "party",
    "underfoot",
    "actors",
)


def picture(bot):
    return [getattr(bot.state, part) for part in PICTURE]


@pytest.fixture
async def ann(server):
    bot = await server.join("Ann")
    await bot.do(AllowWatchers(True))
    return bot


async def watch(server, account="Eve"):
    bot = (await server.register(account)).listen()
    assert (await bot.ask(Watch("ann"), Entered)).watching
    await until(lambda: bot.state.floor)
    return bot


async def test_a_watcher_gets_the_player_s_frames_and_only_public_chat(server, ann):
    bob = await server.join("Bob")
    await band_together(ann, bob)
    send_below(server, "Ann", "Bob")
    await until(lambda: ann.state.floor.depth and ann.sees("Bob") and bob.state.floor.depth)
    await ann.do(SearchMode(True))
    floor = ann.state.floor
    eve = await watch(server)
    await until(lambda: ann.state.watchers == ["Eve"])
    # To the client a new floor is a reason to close whatever the player was aiming or choosing.
    assert ann.state.floor is floor

    for way in "nesw":
        for bot in (ann, bob):
            await bot.do(Walk(way))
    for channel in ("floor", "party", "private", "world"):
        await bob.ask(Say(channel, channel, "Ann"), Chat)
    await ann.ask(Say("reply", "private", "Bob"), Chat)
    await until(lambda: picture(eve) == picture(ann))
    await ann.ask(Leave(), Roster)
    await until(lambda: eve.all(Roster))
    assert said_to(eve) == ["world"] and len(said_to(ann)) == 5
    _whole_picture, *later = eve.all(Frame)
    assert later == ann.all(Frame)[-len(later) :]


async def test_joining_takes_no_news_from_the_player(server, ann):
    await server.join("Bob")
    eve = (await server.register("Eve")).listen()
    [watcher] = [each for each in server.host.sessions if each.account.name == "Eve"]
    # With no await between them, so that the invitation is still unsent.
    server.world.command(server.body("Bob"), Invite("Ann"))
    server.host.seats[server.body("Ann")].audience.admit(watcher, "Eve")
    await hear_all([ann, eve])
    assert [proposal.by for proposal in ann.state.proposals] == ["Bob"]


async def test_a_watcher_can_do_nothing(server, ann):
    eve, cell = await watch(server), server.body("Ann").cell
    for request in (Walk("e"), Say("boo"), AskDump(), Play("Ann"), TurnAway("Eve"), Watch("Ann")):
        assert (await eve.ask(request)).code == "out_of_turn"
    assert server.body("Ann").cell == cell and server.in_play() == ["Ann"]
    await eve.ask(Leave(), Roster)
    await until(lambda: not ann.state.watchers)


async def test_watching_needs_a_login_and_consent_that_can_be_withdrawn(server, ann):
    assert (await (await server.connect()).listen().ask(Watch("Ann"))).code == "out_of_turn"
    eve, fay = await watch(server), await watch(server, "Fay")
    await ann.send(TurnAway("eve"))
    await until(lambda: eve.all(Roster) and ann.state.watchers == ["Fay"])
    assert (await eve.ask(Watch("Ann"))).code == "refused" and not fay.all(Roster)
    await ann.do(AllowWatchers(False))
    await until(lambda: fay.all(Roster) and not ann.state.watchers)
    for name in ("Ann", "Nobody"):
        assert (await fay.ask(Watch(name))).code == "refused"


@pytest.mark.parametrize("ending", ["drops", "dies", "reconnects"])
async def test_watchers_go_back_to_the_lobby_and_keep_no_floor(server, ann, ending):
    floor = send_below(server, "Ann")
    eve, gone = await watch(server), await watch(server, "Fay")
    await gone.close()
    await until(lambda: ann.state.watchers == ["Eve"])
    if ending == "dies":
        server.body("Ann").lives = 1
        server.slay("Ann")
    elif ending == "reconnects":
        ann = await (await server.resume(ann)).play("Ann")
    else:
        await ann.close()
    await until(lambda: eve.all(Roster))
    assert len(eve.all(Died)) == (ending == "dies")
    assert not any(session.watching for session in server.host.sessions)
    await ann.close()
    await until(lambda: not server.host.seats)
    server.skip(10**5)
    assert not server.world.floors.exists(floor) and not eve.lost
