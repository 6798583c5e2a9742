"""Who hears what is said, and what words may carry."""

import pytest

from barrowdeep.net import limits
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.commands import Inscribe
from barrowdeep_protocol.replies import Chat, Page
from barrowdeep_protocol.requests import AskDump, AskItem, Say
from barrowdeep_protocol.social import Ignore, Invite, NameParty, SetOffer
from tests.server.company import band_together, hear_all, said_to, send_below, start_trade
from tests.support.server import until

NAMES = ("Ann", "Bob", "Cat", "Dan")
HOSTILE = "a\x1b[2J\x07\r\n\x9b\u202ez"
HARMLESS = "a[2Jz"


@pytest.fixture
async def four(server):
    """Bob is on Ann's floor, Cat is in her party, and Dan is neither."""
    ann, _, cat, _ = bots = [await server.join(name) for name in NAMES]
    await band_together(ann, cat)
    send_below(server, "Ann", "Bob")
    return bots


async def hearers(bots, request):
    await bots[0].ask(request, Chat)
    await hear_all(bots)
    return [bot.state.character for bot in bots if request.text in said_to(bot)]


async def test_each_channel_reaches_just_whom_it_should(four):
    assert await hearers(four, Say("to all")) == list(NAMES)
    assert await hearers(four, Say("to here", "floor")) == ["Ann", "Bob"]
    assert await hearers(four, Say("to us", "party")) == ["Ann", "Cat"]
    assert await hearers(four, Say("to you", "private", "dan")) == ["Ann", "Dan"]
    dan = four[3]
    assert dan.all(Chat)[-1] == Chat("to you", "Ann", "private", "Dan")
    for lost in (Say("hm", "party"), Say("hm", "private"), Say("hm", "private", "Eve")):
        assert (await dan.ask(lost)).code == "refused"
    await hear_all(four)
    assert not any("hm" in said_to(bot) for bot in four)


async def test_the_ignored_reach_nobody_who_ignores_them_and_are_not_told(four):
    ann, *others = four
    for bot in others:
        await bot.do(Ignore("Ann"))
    for channel in ("world", "floor", "party", "private"):
        assert await hearers(four, Say(channel, channel, "Dan")) == ["Ann"]
    await ann.do(Invite("Dan"))
    await others[2].do(Ignore("ann", on=False))
    assert await hearers(four, Say("at last")) == ["Ann", "Dan"]
    assert not ann.errors() and not others[2].state.proposals


async def test_history_is_the_world_channel_without_the_ignored(server):
    ann, bob = await server.join("Ann"), await server.join("Bob")
    await bob.do(Ignore("Ann"))
    for request in (Say("to all"), Say("to here", "floor"), Say("to you", "private", "Bob")):
        await ann.ask(request, Chat)
    await bob.ask(Say("from Bob"), Chat)
    cat, bob = await server.join("Cat"), await (await server.resume(bob)).play("Bob")
    await hear_all([cat, bob])
    assert cat.all(Chat) == [Chat("to all", "Ann", old=True), Chat("from Bob", "Bob", old=True)]
    assert said_to(bob) == ["from Bob"]


async def test_one_rate_limit_covers_every_channel_and_outlasts_a_reconnect(server):
    ann, burst = await server.join("Ann"), int(limits.chat().burst)
    server.gate.chat_allowances[server.body("Ann").account_id].take()
    server.gate.chat_allowances[server.body("Ann").account_id].per_second = 0
    for number in range(burst - 1):
        await ann.ask(Say("chatter", ("world", "floor", "private")[number % 3], "Ann"), Chat)
    ann = await (await server.resume(ann)).play("Ann")
    assert (await ann.ask(Say("one more", "floor"))).code == "too_fast"
    assert "one more" not in said_to(ann)


async def test_control_characters_reach_nobody(server):
    ann, bob = bots = await server.join("Ann"), await server.join("Bob")
    await band_together(ann, bob)
    item = ann.state.pack[0].id
    for channel in ("world", "floor", "party", "private"):
        await ann.ask(Say(HOSTILE, channel, "Bob"), Chat)
    for command in (NameParty(HOSTILE), Inscribe(item, HOSTILE), Ignore(HOSTILE, on=False)):
        await ann.do(command)
    await start_trade(ann, bob)
    await ann.do(SetOffer([(item, 1)]))
    [offered] = await until(lambda: bob.state.trade.theirs.items)
    await bob.ask(AskItem(offered.id), Page)
    await ann.ask(AskDump(), Page)

    assert said_to(bob) == [HARMLESS] * 4 and bob.state.party.name == HARMLESS
    assert HARMLESS in offered.name
    wire = b"".join(encode(message) for bot in bots for message in bot.heard).decode()
    assert wire.isprintable() and not any(code in wire for code in ("\\u00", "\\r", "\\n"))
    assert (await ann.ask(Say("\x1b\x07"))).code == "refused"
