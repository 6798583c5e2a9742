"""Whatever one client sends over its websocket, it hurts only itself."""

import asyncio
from itertools import takewhile
from time import monotonic
from types import SimpleNamespace

import pytest
from websockets.frames import CloseCode, Frame, Opcode

from barrowdeep.net import limits, play
from barrowdeep.rules.commands import HANDLERS
from barrowdeep_protocol import MAX_MESSAGE_BYTES
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.commands import Wait, Walk
from barrowdeep_protocol.replies import Chat, Error, Who
from barrowdeep_protocol.requests import (
    AskLadder,
    AskSheet,
    AskWho,
    CreateCharacter,
    Leave,
    Login,
    Play,
    Say,
    TurnAway,
    Watch,
)
from tests.support.server import DEADLINE, PASSWORD, until

WHO = encode(AskWho())
MALFORMED = [
    b"",
    b"{",
    b"null",
    b'{"type": "conjure"}',
    b'{"type": "frame", "ack": 1}',
    b'{"type": "walk"}',
    b'{"type": "walk", "direction": 7}',
    b'{"type": "wait", "seq": -1}',
    b'{"type": "wait", "seq": 1e999}',
    b'{"type": "wait", "seq": ' + b"9" * 4000 + b"}",
    b'{"type": "wait", "admin": true}',
    b'{"a":' + b"[" * 4000,
    b'{"a":' + b"[" * 2000 + b"]" * 2000 + b',"type":"wait"}',
    b'{"type": "say", "text": "\\ud800"}',
    b'{"type": "say", "text": "\xed\xa0\x80"}',
    b'{"type": "say", "\xff\x1b[2J": 1}',
    b'{"type": "say", "text": "' + b"x" * 301 + b'"}',
]


def framed(opcode, data=b"", fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


BINARY, UNMASKED = framed(Opcode.BINARY, WHO), framed(Opcode.TEXT, WHO, mask=False)
HALF = b" " * (MAX_MESSAGE_BYTES // 2 + 1)
FATAL = {
    "binary": (BINARY, CloseCode.UNSUPPORTED_DATA),
    "unmasked": (UNMASKED, CloseCode.PROTOCOL_ERROR),
    "two faults at once": (BINARY + UNMASKED, CloseCode.PROTOCOL_ERROR),
    "stray continuation": (framed(Opcode.CONT, WHO), CloseCode.PROTOCOL_ERROR),
    "message inside a message": (
        framed(Opcode.TEXT, fin=False) + framed(Opcode.TEXT, WHO),
        CloseCode.PROTOCOL_ERROR,
    ),
    "compressed": (b"\xc1" + framed(Opcode.TEXT, WHO)[1:], CloseCode.PROTOCOL_ERROR),
    "unknown opcode": (b"\x83" + framed(Opcode.TEXT)[1:], CloseCode.PROTOCOL_ERROR),
    "goodbye": (framed(Opcode.CLOSE), CloseCode.NORMAL_CLOSURE),
    "goodbye with a code of its own": (framed(Opcode.CLOSE, (4321).to_bytes(2)), 4321),
    "oversized": (framed(Opcode.TEXT, HALF * 2), CloseCode.MESSAGE_TOO_BIG),
    "promises a terabyte": (b"\x81\xff" + (2**40).to_bytes(8), CloseCode.MESSAGE_TOO_BIG),
    "oversized in fragments": (
        framed(Opcode.TEXT, HALF, fin=False) + framed(Opcode.CONT, HALF),
        CloseCode.MESSAGE_TOO_BIG,
    ),
    "endless fragments": (
        framed(Opcode.TEXT, fin=False) + framed(Opcode.CONT, fin=False) * limits.MOST_FRAGMENTS,
        CloseCode.POLICY_VIOLATION,
    ),
    "flood of commands": (framed(Opcode.TEXT, encode(Wait())) * 5000, CloseCode.POLICY_VIOLATION),
    "flood of questions": (framed(Opcode.TEXT, WHO) * 70, CloseCode.POLICY_VIOLATION),
    "flood of nonsense": (framed(Opcode.TEXT, b"?") * 70, CloseCode.POLICY_VIOLATION),
    "flood of pings": (framed(Opcode.PING) * 5000, CloseCode.POLICY_VIOLATION),
}


@pytest.fixture
async def honest(server):
    bot = await server.join("Honest")
    yield bot
    assert await bot.is_served() and not bot.errors()


@pytest.fixture
async def rogue(server, honest):
    return await server.join("Rogue")


def seat_of(server, name):
    return server.host.seats[server.body(name)]


async def test_malformed_messages_get_an_error_each(rogue):
    for message in MALFORMED:
        error = await rogue.ask(message)
        assert error.code == "malformed" and error.text.isprintable() and len(error.text) < 300
    assert await rogue.is_served()


@pytest.mark.parametrize("fault", FATAL)
async def test_faults_that_end_the_connection(server, rogue, fault):
    sent, code = FATAL[fault]
    rogue.socket.transport.write(sent)
    assert await rogue.close_code() == code
    await until(lambda: server.in_play() == ["Honest"] and len(server.gate.links) == 1)


async def test_a_message_may_come_in_fragments_and_be_as_large_as_the_limit(rogue):
    whole = '{"type": "say", "text": "h\u00e9"}'.encode().ljust(MAX_MESSAGE_BYTES)
    inside_a_letter = whole.index(b"\xa9")
    rogue.socket.transport.write(
        framed(Opcode.TEXT, whole[:inside_a_letter], fin=False)
        + framed(Opcode.PING)
        + framed(Opcode.CONT, whole[inside_a_letter:])
    )
    assert await until(lambda: rogue.all(Chat)) == [Chat("h\u00e9", "Rogue")]


async def test_a_message_may_arrive_a_byte_at_a_time_and_a_ping_is_answered(rogue):
    for byte in framed(Opcode.TEXT, encode(Say("slowly"))):
        rogue.socket.transport.write(bytes([byte]))
        await asyncio.sleep(0)
    assert await until(lambda: rogue.all(Chat)) == [Chat("slowly", "Rogue")]
    await asyncio.wait_for(await rogue.socket.ping(b"there?"), DEADLINE)


async def test_requests_out_of_turn_are_refused(server, rogue):
    stranger, chooser = (await server.connect()).listen(), (await server.login("Rogue")).listen()
    log_in, choose = (
        [Login("Rogue", PASSWORD)],
        [Play("Rogue"), Watch("Rogue"), CreateCharacter("Ab", "a", "b")],
    )
    playing = [Walk("n"), Say("hello"), AskSheet(), TurnAway("Eve"), Leave()]
    for bot, requests in (
        (stranger, [*choose, *playing, AskWho(), AskLadder()]),
        (chooser, log_in + playing),
        (rogue, log_in + choose),
    ):
        assert {(await bot.ask(request)).code for request in requests} == {"out_of_turn"}
    assert await rogue.is_served()


async def test_only_a_few_requests_wait_behind_a_slow_one(server, rogue):
    bot = (await server.connect()).listen()
    login = framed(Opcode.TEXT, encode(Login("Rogue", PASSWORD)))
    bot.socket.transport.write(login + framed(Opcode.TEXT, encode(AskSheet())) * 10)
    await until(lambda: len(bot.errors()) == 10)
    assert bot.errors() == ["too_fast"] * 2 + ["out_of_turn"] * 8


async def test_coming_and_going_is_dearer_than_a_step(server, rogue):
    seat_of(server, "Rogue").session.link.allowance = limits.Allowance(1e-6, 5)
    await rogue.send(Leave())
    assert (await rogue.ask(Play("Rogue"))).code == "too_fast"


async def test_chat_is_limited_for_the_account_not_the_connection(server, honest, rogue):
    server.gate.chat_allowances.default_factory = lambda: limits.Allowance(1e-6, 6)
    for number in range(8):
        await rogue.send(Say(f"spam {number}"))
    await until(lambda: rogue.errors() == ["too_fast"] * 2)
    again = await (await server.resume(rogue)).play("Rogue")
    assert (await again.ask(Say("more"))).code == "too_fast"
    await honest.send(Say("peace"))
    await until(lambda: Chat("peace", "Honest") in honest.heard)
    assert len(honest.all(Chat)) == 7


async def test_chat_cannot_act_on_a_terminal(honest, rogue):
    assert (await rogue.ask(Say("\x1b\x07 \u200b"))).code == "refused"
    await rogue.send(Say("a\x1b[2J\r\nb\x9b\u202e\x00\u2028c"))
    assert await until(lambda: honest.all(Chat)) == [Chat("a[2Jbc", "Rogue")]


async def test_a_client_that_stops_reading_is_dropped(server, rogue):
    rogue.socket.transport.pause_reading()
    victim = seat_of(server, "Rogue").session
    # The system's own buffers take some megabytes before the server's begins to fill.
    for _ in range(1000):
        victim.send(Chat("x" * 65536))
    assert not victim.link.is_open
    await until(lambda: server.in_play() == ["Honest"] and len(server.gate.links) == 1)


async def test_a_silent_client_is_pinged_and_dropped_only_if_it_does_not_answer(server, rogue):
    link, asked_at = seat_of(server, "Rogue").session.link, monotonic()
    link.check_pulse(link._heard_at + limits.PING_AFTER_SECONDS + 1)
    await until(lambda: link._heard_at > asked_at)
    assert await rogue.is_served()
    link.check_pulse(monotonic() + limits.SILENCE_SECONDS + 1)
    await until(lambda: rogue.lost and server.in_play() == ["Honest"])


def fail(*arguments):
    raise ZeroDivisionError


@pytest.mark.logs_errors
async def test_an_exception_in_an_action_costs_only_that_action(rogue, monkeypatch, caplog):
    start = rogue.state.at
    with monkeypatch.context() as patch:
        patch.setitem(HANDLERS, Walk, fail)
        await rogue.do(Walk("n"))
    assert "ZeroDivisionError" in caplog.text and rogue.state.at == start
    await rogue.do(Walk("n"))
    assert rogue.state.at != start


@pytest.mark.logs_errors
async def test_an_exception_around_an_action_or_in_an_answer_is_an_error(
    server, rogue, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(server.world, "command", fail)
        patch.setattr(play, "answer", fail)
        assert [(await rogue.ask(sent)).code for sent in (Wait(), AskSheet())] == ["internal"] * 2
    assert len((await rogue.ask(AskWho(), Who)).players) == 2


@pytest.mark.logs_errors
@pytest.mark.parametrize("frame", [fail, object], ids=["making it", "encoding it"])
async def test_an_exception_in_a_frame_ends_only_that_connection(server, honest, rogue, frame):
    seat_of(server, "Rogue").viewer = SimpleNamespace(frame=frame)
    await honest.do(Walk("s"))
    assert await rogue.close_code() == CloseCode.INTERNAL_ERROR
    assert await (await (await server.resume(rogue)).play("Rogue")).is_served()


async def test_a_refusal_does_not_overtake_the_answer_to_an_earlier_command(rogue):
    step = framed(Opcode.TEXT, encode(Wait(seq=77)))
    rogue.socket.transport.write(step + framed(Opcode.TEXT, b"?"))
    await until(lambda: rogue.errors() and rogue.state.finished(77))
    before = takewhile(lambda message: not isinstance(message, Error), rogue.heard)
    assert 77 in [getattr(message, "ack", None) for message in before]
