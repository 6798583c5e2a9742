"""A bare `websockets` server that sends back what it gets: the floor to compare with."""

import asyncio
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep_protocol import SUBPROTOCOL


async def _echo(connection: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        async for message in connection:
            await connection.send(message)


async def _serve() -> None:
    async with serve(
        _echo, LOOPBACK, 0, compression=None, subprotocols=[Subprotocol(SUBPROTOCOL)], backlog=2048
    ) as server:
        print(f"ws://{LOOPBACK}:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await asyncio.Event().wait()


def main() -> None:
    uvloop.run(_serve())
