"""The real application, driven by Textual's pilot against a scripted server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec.structs import replace
from textual import events
from textual.pilot import Pilot

from barrowdeep_client.address import Address
from barrowdeep_client.session import Session
from barrowdeep_client.ui.app import BarrowdeepApp, Canvas
from barrowdeep_protocol import commands
from barrowdeep_protocol.codec import ClientMessage, ServerMessage
from barrowdeep_protocol.frames import Frame
from tests.client.scripted_server import (
    PASSWORD,
    ScriptedServer,
    scripted_server,
    until,
)


@dataclass
class Player:
    app: BarrowdeepApp
    pilot: Pilot[None]
    server: ScriptedServer

    @property
    def screen(self) -> str:
        canvas = self.app.query_one(Canvas)
        return "\n".join(canvas.render_line(y).text for y in range(canvas.size.height))

    def press(self, *keys: str) -> None:
        """All at once, as from a fast typist."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def sees(self, words: str) -> None:
        await until(lambda: words in self.screen)

    async def is_told(self, *messages: ServerMessage) -> None:
        state = self.app.director.ui.state
        marker = state.ack + 1000
        await self.server.say(*messages, Frame(marker))
        await until(lambda: state.ack == marker)
        await self.pilot.pause()

    async def sends(self, *keys: str) -> ClientMessage:
        before = len(self.server.heard)
        self.press(*keys)
        await until(lambda: len(self.server.heard) > before)
        sent = self.server.heard[before]
        return replace(sent, seq=0) if isinstance(sent, commands.Command) else sent


@asynccontextmanager
async def client(*, playing: bool) -> AsyncIterator[Player]:
    async with scripted_server() as server:
        session = Session(Address.parse(server.url))
        if playing:
            await session.sign_in("ann", PASSWORD)
        app = BarrowdeepApp(session, character="Frodo" if playing else "")
        async with app.run_test(size=(80, 24)) as pilot:
            player = Player(app, pilot, server)
            await player.sees("Cutpurse" if playing else "Log in")
            yield player
        await session.close()
