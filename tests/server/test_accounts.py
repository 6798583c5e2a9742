"""Accounts, their passwords and tokens, and making characters."""

import asyncio

import pytest

from barrowdeep.accounts import passwords, tokens
from barrowdeep.net import limits
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.replies import Entered, Welcome
from barrowdeep_protocol.requests import CreateCharacter, Login, Play, Register, Resume
from tests.support.server import PASSWORD, query, until

BAD_NAMES = ["", "A", "x" * 21, "7up", "Ann  Lee", "Ann-", "\u0410nn", "An\nn", "\x1b[2J", "A\0b"]


async def race(*attempts):
    """The winners, and the sentences that the losers got."""
    results = await asyncio.gather(*attempts, return_exceptions=True)
    lost = [result for result in results if isinstance(result, Exception)]
    assert all(getattr(loss, "code", None) == "refused" for loss in lost), lost
    return len(results) - len(lost), [str(loss) for loss in lost]


async def test_passwords_are_salted_argon2id_of_19_mib_and_two_passes(server, data):
    await server.register("Ann")
    await server.register("Bob")
    hashes = {stored for (stored,) in query(data, "SELECT password_hash FROM accounts")}
    assert len(hashes) == 2
    assert all(stored.startswith("$argon2id$v=19$m=19456,t=2,p=1$") for stored in hashes)


async def test_unfit_names_and_passwords_are_refused(server, data):
    stranger, ann = (await server.connect()).listen(), (await server.register("Ann")).listen()
    for name in BAD_NAMES:
        assert (await stranger.ask(Register(name, PASSWORD))).text.startswith("A name is")
        assert (await ann.ask(CreateCharacter(name, "human", "warrior"))).code == "refused"
    assert "8 to 256" in (await stranger.ask(Register("Bob", "seven77"))).text
    assert "already" in (await stranger.ask(Register("a-NN", PASSWORD))).text
    assert "Human" in (await ann.ask(CreateCharacter("Ann", "ent", "warrior"))).text
    assert "Warrior" in (await ann.ask(CreateCharacter("Ann", "human", "clown"))).text
    welcome = await stranger.ask(Register(" Bob O'Hara-2 ", PASSWORD), Welcome)
    assert welcome.account == "Bob O'Hara-2"
    assert query(data, "SELECT count(*) FROM characters") == [(0,)]


async def test_a_wrong_password_and_an_unknown_account_get_the_same_answer(server):
    await (await server.connect()).connection.register("Ann", "caf\u00e9 au lait")
    bot = (await server.connect()).listen()
    wrong = await bot.ask(Login("Ann", PASSWORD))
    assert wrong.code == "bad_login" and wrong == await bot.ask(Login("Nobody", PASSWORD))
    assert (await bot.ask(Play("Ann"))).code == "out_of_turn"
    assert (await bot.ask(Login("ANN", "cafe\u0301 au lait"), Welcome)).account == "Ann"


async def test_guessing_is_slowed_but_right_passwords_and_tokens_are_not(server):
    server.gate.password_allowances.default_factory = lambda: limits.Allowance(1e-6, 2)
    ann, *_ = [await server.register(name) for name in ("Ann", "Bob", "Cat")]
    assert await race(*(server.login("Ann") for _ in range(4))) == (4, [])
    for code in ("bad_login", "bad_login", "too_fast"):
        guesser = (await server.connect()).listen()
        assert (await guesser.ask(Login("Ann", "a guess"))).code == code
    assert (await server.resume(ann)).welcome.account == "Ann"


async def test_a_full_hashing_queue_says_to_try_again(server, monkeypatch):
    monkeypatch.setattr(passwords, "MOST_WAITING", 0)
    with pytest.raises(ClientError) as refusal:
        await server.register("Ann")
    assert refusal.value.code == "busy"


async def test_only_an_account_s_newest_unexpired_tokens_work(server, data, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_PER_ACCOUNT", 2)
    oldest = await server.register("Ann")
    middle, newest = await server.login("Ann"), await server.login("Ann")
    assert (await server.resume(middle)).welcome.account == "Ann"
    bot = (await server.connect()).listen()
    for token in (oldest.welcome.token, "", "made up"):
        assert (await bot.ask(Resume(token))).code == "bad_token"
    query(data, "UPDATE tokens SET expires_at = '2001-01-01 00:00:00.000000'")
    assert (await bot.ask(Resume(newest.welcome.token))).code == "bad_token"


async def test_one_of_several_racing_registrations_wins(server, data):
    winners, refusals = await race(*(server.register(name) for name in ("Ann", "ann", "A-nn")))
    assert winners == 1 and all("already an account" in sentence for sentence in refusals)
    assert query(data, "SELECT count(*) FROM accounts") == [(1,)]


async def test_one_of_several_racing_creations_of_a_name_wins(server, data):
    bots = [await server.register(name) for name in ("Ann", "Bob", "Cat")]
    winners, refusals = await race(
        *(bot.connection.create_character("Hero", "human", "warrior") for bot in bots)
    )
    assert winners == 1 and all("already a character" in sentence for sentence in refusals)
    assert query(data, "SELECT name FROM characters") == [("Hero",)]


async def test_racing_creations_cannot_pass_the_limit(start_server):
    server = await start_server(characters_per_account=2)
    first = await server.register("Ann")
    bots = {name: await server.resume(first) for name in ("One", "Two", "Three", "Four")}
    outcome = await race(
        *(bot.connection.create_character(name, "Human", "WARRIOR") for name, bot in bots.items())
    )
    assert outcome == (2, ["An account may have 2 living characters."] * 2)


async def test_an_account_plays_several_characters_but_not_another_s(server):
    await (await server.join("Bob")).close()
    first = await server.register("Ann")
    for name in ("One", "Two"):
        await first.connection.create_character(name, "human", "warrior")
    second = (await server.login("Ann")).listen()
    assert [entry.name for entry in second.welcome.characters] == ["One", "Two"]
    assert await second.ask(Play("Bob")) == await second.ask(Play("Nobody"))
    await first.play("one")
    await second.ask(Play("Two"), Entered)
    await until(lambda: server.in_play() == ["One", "Two"])


async def test_requests_sent_without_waiting_are_taken_in_order(server):
    bot = (await server.connect()).listen()
    for request in Register("Ann", PASSWORD), CreateCharacter("Ann", "human", "mage"), Play("Ann"):
        await bot.send(encode(request))
    await until(lambda: bot.state.floor)
    assert bot.state.class_ == "Mage" and not bot.errors()
