"""A websocket client lean enough that one process can be hundreds of players."""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from barrowdeep_protocol import SUBPROTOCOL

LOOPBACK = "127.0.0.1"


class Wire(asyncio.Protocol):
    def __init__(
        self, port: int, on_open: Callable[[], None], on_text: Callable[[bytes], None]
    ) -> None:
        self.lost = False
        self._protocol = ClientProtocol(
            parse_uri(f"ws://{LOOPBACK}:{port}"), subprotocols=[Subprotocol(SUBPROTOCOL)]
        )
        self._on_open = on_open
        self._on_text = on_text
        self._transport: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._on_open()
            elif event.opcode is Opcode.TEXT:
                self._on_text(cast(bytes, event.data))
        self._flush()

    def send(self, data: bytes) -> None:
        if self._protocol.state is State.OPEN and not self.lost:
            self._protocol.send_text(data)
            self._flush()

    def close(self) -> None:
        self._transport.abort()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data and not self._transport.is_closing():
                self._transport.write(data)
