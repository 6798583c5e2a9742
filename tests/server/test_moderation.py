"""Who may come in, who is put out, and passwords that change."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from barrowdeep.accounts import sanctions
from barrowdeep.admin.control import AdminError
from barrowdeep.store.accounts import every_account
from barrowdeep.store.database import utc_now
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol.bands import Call, Rename
from barrowdeep_protocol.commands import Inscribe
from barrowdeep_protocol.replies import CLOSE_EXPELLED, Chat, Entered, Welcome
from barrowdeep_protocol.requests import (
    ChangePassword,
    CreateCharacter,
    Login,
    Register,
    Resume,
    Say,
    Watch,
)
from barrowdeep_protocol.social import AllowWatchers, NameParty
from tests.server.company import band_together, said_to, send_below
from tests.server.test_gate import open_with
from tests.support.server import LOOPBACK, PASSWORD, health, query, until

FOR_EVER = {"reason": "", "seconds": None}


async def stranger(server):
    return (await server.connect()).listen()


async def test_a_ban_ends_every_session_and_holds_on_every_way_in(start_server, monkeypatch):
    server = await start_server()
    ann, bob = await server.join("Ann"), await server.join("Bob")
    await bob.do(AllowWatchers(True))
    watcher, idler = (await server.resume(ann)).listen(), (await server.resume(ann)).listen()
    await watcher.ask(Watch("Bob"), Entered)
    send_below(server, "Ann")
    await server.admin("account_ban", account="ann", reason="rudeness " * 30, seconds=60)
    assert server.in_play() == ["Bob"], "it must not linger in the dungeon"
    for bot in ann, watcher, idler:
        assert await bot.close_code() == CLOSE_EXPELLED and not bot.lost.passing
        assert "banned until" in str(bot.lost)

    await server.stop()
    server = await start_server()
    bot = await stranger(server)
    for way_in in Login("Ann", PASSWORD), Resume(ann.welcome.token):
        assert (await bot.ask(way_in)).text.endswith("rudeness")
    assert (await bot.ask(Login("Ann", "a guess"))).code == "bad_login"
    monkeypatch.setattr(sanctions, "utc_now", lambda: utc_now() + timedelta(seconds=61))
    await bot.ask(Resume(ann.welcome.token), Welcome)


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("account_ban", FOR_EVER),
        ("account_password", {"password": "x" * 8}),
        ("account_delete", {}),
    ],
)
async def test_a_login_under_way_does_not_slip_past(server, data, operation, arguments):
    await (await server.register("Ann")).close()
    accounts, go_on = server.keeper.accounts, asyncio.Event()
    check, checked = accounts.with_password, []

    async def slow_check(*given):
        checked.append(await check(*given))
        await go_on.wait()
        return checked[0]

    accounts.with_password = slow_check
    login = asyncio.create_task(server.login("Ann"))
    await until(lambda: checked)
    await server.admin(operation, account="Ann", **arguments)
    go_on.set()
    with pytest.raises(ClientError):
        await login
    assert not server.host.sessions


async def test_a_banned_address_is_told_why_and_its_neighbours_stay(start_server):
    server = await start_server(behind_proxy=True)
    inside = ("192.0.2.9", "::ffff:192.0.2.9", "2001:db8::ffff")
    bots = [await open_with(server, {"X-Forwarded-For": it}) for it in (*inside, "198.51.100.1")]
    for address in "192.0.2.0/24", "2001:db8::1":
        await server.admin("address_ban", address=address, **FOR_EVER)
    assert [await bot.close_code() for bot in bots[:3]] == [CLOSE_EXPELLED] * 3
    assert [await open_with(server, {"X-Forwarded-For": it}) for it in inside] == [403] * 3
    await bots[3].ask(Register("Ann", PASSWORD), Welcome)
    assert (await server.admin("account_search", words="198.51.", most=9))[0]["name"] == "Ann"

    await server.admin("address_ban", address=LOOPBACK, reason="too near", seconds=None)
    with pytest.raises(ClientError, match="Your address is banned: too near"):
        await server.connect()
    assert await health(server.port) == 200
    await server.admin("address_unban", address=LOOPBACK)
    await server.connect()


async def test_the_muted_are_heard_on_no_channel_and_the_kicked_may_return(server):
    ann, bob = await server.join("Ann"), await server.join("Bob")
    await server.admin("account_mute", account="Ann", reason="spam", seconds=None)
    for say in Say("a"), Say("b", "floor"), Say("c", "private", "Bob"):
        assert (await ann.ask(say)).text == "This account is muted: spam"
    await server.admin("account_unmute", account="Ann")
    await ann.send(Say("sorry"))
    assert await until(lambda: said_to(bob)) == ["sorry"]

    await server.admin("account_kick", account="Ann", reason="cool off")
    assert str(await until(lambda: ann.lost)) == "The host has disconnected you: cool off"
    await server.resume(ann)


async def test_the_muted_name_no_party(server):
    ann, bob = await server.join("Ann"), await server.join("Bob")
    await band_together(ann, bob)
    await server.admin("account_mute", account="Ann", **FOR_EVER)
    await ann.do(NameParty("Rude"))
    assert (ann.errors(), server.body("Ann").party.name) == (["refused"], "Ann's party")
    await server.admin("account_unmute", account="Ann")
    await ann.do(NameParty("Polite"))
    assert server.body("Ann").party.name == "Polite"


async def test_the_muted_write_on_no_item_and_name_no_companion(server):
    ann = await server.join("Ann")
    item = server.body("Ann").pack.items[0].id
    await ann.do(Inscribe(item, "Polite"))
    await server.admin("account_mute", account="Ann", **FOR_EVER)
    for command in (Inscribe(item, "Rude"), Call("Rude", "human"), Rename(1, "Rude")):
        await ann.do(command)
    assert ann.errors() == ["refused"] * 3
    assert server.body("Ann").pack.find(item).inscription == "Polite"
    await ann.do(Inscribe(item, ""))
    assert server.body("Ann").pack.find(item).inscription == ""


async def test_closed_and_approved_registration(start_server):
    server = await start_server(registration="closed")
    bot = await stranger(server)
    assert "no new accounts" in (await bot.ask(Register("Ann", PASSWORD))).text
    server.keeper.limits = replace(server.keeper.limits, registration="approval")
    for way_in in Register("Ann", PASSWORD), Login("Ann", PASSWORD):
        assert (await bot.ask(way_in)).needs == "approval"
    await server.admin("account_create", name="Friend", password=PASSWORD)
    [waiting] = await server.keeper.database.run(every_account, True, None)
    assert (waiting["name"], waiting["state"]) == ("Ann", "pending")
    await server.admin("account_approve", account="Ann")
    await bot.ask(Login("Ann", PASSWORD), Welcome)


async def test_an_invitation_is_spent_once_and_only_on_an_account(start_server, data):
    server = await start_server(registration="invitation")
    code, stale = [
        (await server.admin("invitation_create", note="", uses=1, seconds=term))["code"]
        for term in (None, -1)
    ]
    bot = await stranger(server)
    for wrong in None, "made up", stale:
        assert (await bot.ask(Register("Ann", PASSWORD, wrong))).needs == "invitation"
    assert "8 to 256" in (await bot.ask(Register("Ann", "short", code))).text
    retyped = f" {code.lower().replace('-', ' ')} "
    rivals = [
        (await server.connect()).connection.register(it, PASSWORD, retyped) for it in ("Ab", "Cd")
    ]
    outcomes = await asyncio.gather(*rivals, return_exceptions=True)
    assert {type(it) for it in outcomes} == {Welcome, ClientError}
    assert query(data, "SELECT count(*) FROM accounts") == [(1,)]


async def test_a_new_password_revokes_every_token_and_ends_the_other_sessions(server):
    thief = await server.join("Ann")
    ann = (await server.login("Ann")).listen()
    assert (await ann.ask(ChangePassword("a guess", "something new"))).code == "bad_login"
    assert "8 to 256" in (await ann.ask(ChangePassword(PASSWORD, "short"))).text
    welcome = await ann.ask(ChangePassword(PASSWORD, "something new"), Welcome)
    assert await thief.close_code() == CLOSE_EXPELLED
    bot = await stranger(server)
    for old in Resume(thief.welcome.token), Resume(ann.welcome.token), Login("Ann", PASSWORD):
        assert (await bot.ask(old)).code.startswith("bad_")
    await bot.ask(Resume(welcome.token), Welcome)

    await server.admin("account_password", account="Ann", password=PASSWORD)
    assert await ann.close_code() == await bot.close_code() == CLOSE_EXPELLED
    assert (await (await stranger(server)).ask(Resume(welcome.token))).code == "bad_token"
    await server.login("Ann")


async def test_an_account_is_deleted_whole_even_as_it_makes_a_character(server, data):
    ann, bob = await server.join("Ann"), await server.join("Bob")
    maker = await server.resume(ann)
    await maker.connection.create_character("Solo", "", "", "undervault")
    await (await server.resume(ann)).play("Solo")
    async with server.keeper.naming:
        deletion = asyncio.create_task(server.admin("account_delete", account="Ann"))
        await until(lambda: server.keeper.naming._waiters)
        await maker.send(CreateCharacter("Late", "human", "mage"))
        await until(lambda: len(server.keeper.naming._waiters) == 2)
    assert (await deletion)["characters"] == ["Ann", "Solo"]
    assert await bob.is_served()
    await server.keeper.saver.commit()
    assert query(data, "SELECT name FROM characters UNION SELECT name FROM accounts") == [("Bob",)]
    assert query(data, "SELECT count(*) FROM floors WHERE owner") == [(0,)]


async def test_news_from_the_host(server):
    ann = await server.join("Ann")
    await server.admin("motd_set", words="Be kind.\nHave fun.")
    await server.admin("broadcast", words="Hello")
    await server.admin("shutdown", seconds=300, reason="An upgrade.")
    await server.admin("shutdown_cancel")
    await until(lambda: len(ann.all(Chat)) == 5)
    assert [it.text for it in ann.all(Chat)] == [
        *("Be kind.", "Have fun.", "Hello"),
        "The server shuts down in 5 minutes. An upgrade.",
        "The shutdown has been called off.",
    ]
    bob = await server.join("Bob")
    await bob.catch_up()
    assert bob.all(Chat) == [Chat("Hello", old=True), Chat("Be kind."), Chat("Have fun.")]
    assert not server.told_to_stop.is_set()


async def test_a_paused_world_can_be_looked_at_and_stopped_but_not_changed(server):
    server.keeper.saver.paused = True
    with pytest.raises(AdminError, match="paused"):
        await server.admin("motd_set", words="x")
    assert (await server.admin("status"))["paused"]
    await server.admin("shutdown", seconds=0, reason="")
    await server.told_to_stop.wait()
