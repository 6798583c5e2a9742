"""What the library that frames messages is trusted to do, with TLS and without."""

import asyncio
import gc
import socket
import struct
import weakref

import pytest
from websockets.frames import CloseCode

from barrowdeep.cli.listening import Listening
from barrowdeep.cli.settings import load_settings
from barrowdeep.net import limits
from barrowdeep_protocol.replies import Chat
from tests.support.server import DEADLINE, LOOPBACK, until


@pytest.fixture(params=["plain", "tls"])
async def server(request, start_server, tmp_path):
    if request.param == "plain":
        return await start_server()
    chosen = Listening(load_settings(tmp_path, host="0.0.0.0", public_name=LOOPBACK))
    server = await start_server(tls=chosen.tls)
    server.url = chosen.urls(server.port).public
    return server


async def test_long_and_short_messages_reach_a_slow_reader_whole_and_in_order(server):
    bot = await server.join("Ann")
    [session] = server.host.sessions
    sent = [Chat(str(number) * size) for number in range(6) for size in (70_000, 9000, 200, 1)]
    bot.socket.transport.pause_reading()
    for chat in sent:
        session.send(chat)
    await asyncio.sleep(0.01)
    bot.socket.transport.resume_reading()
    await until(lambda: bot.lost or len(bot.all(Chat)) == len(sent))
    assert not bot.lost and bot.all(Chat) == sent


async def test_one_who_is_still_sending_has_time_to_hear_why_it_is_closed(server, monkeypatch):
    monkeypatch.setattr("barrowdeep.net.sockets.link._CLOSING_SECONDS", DEADLINE)
    bot = await server.join("Ann")
    [link], wire = server.gate.links, bot.socket.transport
    # Past the time for a handshake, which must not be held against it now.
    link._opened_at -= limits.HANDSHAKE_SECONDS
    wire.pause_reading()
    wire.write(b"\x81\xff" + (2**20).to_bytes(8))
    for _ in range(4):
        await asyncio.sleep(0.03)
        assert not wire.is_closing(), "it was reset"
        wire.write(bytes(1000))
    wire.resume_reading()
    assert await bot.close_code() == CloseCode.MESSAGE_TOO_BIG


def reset(wire):
    linger = struct.pack("ii", 1, 0)
    wire.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    wire.abort()


def half_close(wire):
    with socket.fromfd(
        wire.get_extra_info("socket").fileno(), socket.AF_INET, socket.SOCK_STREAM
    ) as twin:
        twin.shutdown(socket.SHUT_WR)


def garble(wire):
    wire.write(b"\x83\x00")


async def test_however_a_connection_ends_it_is_freed_without_the_collector(server):
    first = await server.join("Ann")
    gc.disable()
    try:
        for end in (reset, half_close, garble):
            bot = await (await server.resume(first)).play("Ann")
            [seat] = server.host.seats.values()
            link = seat.session.link
            remains = [weakref.ref(it) for it in (seat, seat.session, link, link._framing)]
            end(bot.socket.transport)
            # Some are written to a socket that is dead, before the server has heard so.
            for _ in range(5):
                seat.session.send(Chat("x" * 9000))
                seat.session.send(Chat("x"))
                await asyncio.sleep(0)
            del seat, link
            # The last to have its pulse checked is still referred to.
            await server.connect()
            await until(lambda remains=remains: not any(it() for it in remains))
    finally:
        gc.enable()
