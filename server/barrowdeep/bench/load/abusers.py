"""Ill-behaved clients for the abuse benchmark. They reach only its own server, on loopback.

That server takes them for a proxy, so each can claim to forward one of many addresses.
"""

import asyncio
import socket
import ssl
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from random import Random

import uvloop
from websockets.frames import Frame, Opcode

from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep_protocol import SUBPROTOCOL, requests
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.commands import Walk

ADDRESSES = 100
FLOODERS, DEAF = 8, 8
"""Each needs a character."""

Seat = tuple[str, str]
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    f"Sec-WebSocket-Protocol: {SUBPROTOCOL}\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
_NONSENSE = (b"[" * 4000, b'{"type":' * 400, b"\xff\xfe", b"x" * 5000, b'{"type":"walk"}', b"")


def _framed(*messages: bytes | requests.Request) -> bytes:
    texts = (each if isinstance(each, bytes) else encode(each) for each in messages)
    return b"".join(Frame(Opcode.TEXT, text).serialize(mask=True) for text in texts)


async def _read_to_the_end(reader: asyncio.StreamReader) -> None:
    while await reader.read(65536):
        pass


class _Mob:
    def __init__(self, port: int, secure: bool, seats: list[Seat]) -> None:
        self.tried: Counter[str] = Counter()
        self._port, self._rng = port, Random(1)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if secure else None
        if self._tls:
            self._tls.check_hostname, self._tls.verify_mode = False, ssl.CERT_NONE
        self._flooders, self._deaf = cycle(seats[:FLOODERS]), seats[FLOODERS:]
        self._flood = _framed(Walk("n"), requests.Say("x" * 300), requests.AskLadder()) * 500

    async def run(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                for attack, per_second in (
                    (self.junk_bytes, 50),
                    (self.junk_messages, 20),
                    (self.floods, FLOODERS),
                    (self.logins, 50),
                    (self.idle_handshakes, 200),
                    (self.pages, 20),
                ):
                    group.create_task(self._repeat(group, attack, per_second))
                for seat in self._deaf:
                    group.create_task(self._stay_deaf(seat))

    async def _repeat(
        self, group: asyncio.TaskGroup, attack: Callable[[], Awaitable[None]], per_second: float
    ) -> None:
        async def once() -> None:
            with suppress(OSError, EOFError):
                await attack()

        due = (clock := asyncio.get_running_loop().time)()
        while True:
            self.tried[attack.__name__] += 1
            group.create_task(once())
            due += 1 / per_second
            await asyncio.sleep(due - clock())

    @asynccontextmanager
    async def _connected(self, tls: ssl.SSLContext | None) -> AsyncIterator[Streams]:
        reader, writer = await asyncio.open_connection(LOOPBACK, self._port, ssl=tls)
        try:
            yield reader, writer
        finally:
            writer.transport.abort()

    @asynccontextmanager
    async def _requested(self, headers: str = _UPGRADE) -> AsyncIterator[Streams]:
        # From a range that is kept for examples.
        claim = f"X-Forwarded-For: 192.0.2.{self._rng.randrange(ADDRESSES)}\r\n"
        async with self._connected(self._tls) as (reader, writer):
            writer.write(f"GET / HTTP/1.1\r\nHost: bench\r\n{claim}{headers}\r\n".encode())
            await reader.readuntil(b"\r\n\r\n")
            yield reader, writer

    async def junk_bytes(self) -> None:
        async with self._connected(None) as (reader, writer):
            writer.write(self._rng.randbytes(self._rng.choice((100, 2000, 40_000))))
            await _read_to_the_end(reader)

    async def junk_messages(self) -> None:
        async with self._requested() as (reader, writer):
            writer.write(_framed(*self._rng.choices(_NONSENSE, k=40)))
            await _read_to_the_end(reader)

    async def floods(self) -> None:
        token, character = next(self._flooders)
        async with self._requested() as (reader, writer):
            writer.write(_framed(requests.Resume(token), requests.Play(character)))
            await reader.readuntil(b'"welcome"')
            await asyncio.sleep(0.2)
            if not writer.is_closing():
                writer.write(self._flood * 4)
            await _read_to_the_end(reader)

    async def logins(self) -> None:
        rng = self._rng
        guess = requests.Login(f"Bot{rng.randrange(100)}", "a wrong password")
        newcomer = requests.Register(f"Mob{rng.randrange(10**9)}", "a long password")
        async with self._requested() as (reader, writer):
            writer.write(_framed(rng.choice((guess, newcomer))))
            await reader.read(1)

    async def idle_handshakes(self) -> None:
        async with self._connected(None) as (reader, writer):
            writer.write(b"\x16\x03\x01" if self._tls else b"GET / HTTP/1.1\r\nHost")
            await _read_to_the_end(reader)

    async def pages(self) -> None:
        async with self._requested(headers="") as (reader, _):
            await _read_to_the_end(reader)

    async def _stay_deaf(self, seat: Seat) -> None:
        """Asks for whole maps as fast as is allowed, and reads none."""
        token, character = seat
        while True:
            self.tried["never_reading"] += 1
            with suppress(OSError, EOFError):
                async with self._requested() as (_, writer):
                    own = writer.get_extra_info("socket")
                    own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                    writer.write(_framed(requests.Resume(token)))
                    while not writer.is_closing():
                        asked = requests.Play(character), requests.AskAtlas(), requests.Leave()
                        writer.write(_framed(*asked))
                        await asyncio.sleep(0.45)
            await asyncio.sleep(0.5)


def is_ready() -> bool:
    """To call it in another process is to have that import this module."""
    return True


def misbehave(port: int, secure: bool, seats: list[Seat], seconds: float) -> dict[str, int]:
    """Returns how often each kind of abuse was tried."""
    mob = _Mob(port, secure, seats)
    uvloop.run(mob.run(seconds))
    return dict(mob.tried)
