"""A real websocket server on loopback that logs anyone in, and says whatever a test tells it to."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from barrowdeep_protocol import SUBPROTOCOL, requests
from barrowdeep_protocol.codec import ClientMessage, ServerMessage, client_decoder, encode
from barrowdeep_protocol.frames import FloorView, Frame, ItemView, SpellView, Status, Vitals
from barrowdeep_protocol.replies import (
    CharacterEntry,
    Choice,
    Entered,
    Error,
    Roster,
    TerrainView,
    Welcome,
)

PASSWORD = "mellon123"
WIDTH, HEIGHT = 198, 66
AT = 30 * WIDTH + 100
FLOOR, DOOR, STAIRS_UP, MIRROR = 1, 2, 3, 4
TERRAIN = [
    TerrainView("unknown", " ", "white", False),
    TerrainView("floor", ".", "grey", True),
    TerrainView("door", "+", "brown", False, "door"),
    TerrainView("a staircase up", "<", "white", True, "up"),
    TerrainView("a mirror", "0", "white", False),
]
ENTERED = Entered("Frodo", "Halfling", "Rogue", TERRAIN, ["weapon", "bow", "left_ring"], 22)
POTION = ItemView(1, "3 Potions of Healing", "!", "blue", "potion", 1, 3, 4, verb="drink")
SCROLL = ItemView(2, "a Scroll of Lore", "?", "white", "scroll", 2, 1, 5, verb="read", needs="item")
WAND = ItemView(3, "a Wand of Light", "-", "cyan", "wand", 3, 1, 10, verb="aim", needs="aim")
BOW = ItemView(4, "a Short Bow", "}", "brown", "bow", 4, 1, 30, fits="bow", worn="bow")


def first_frame() -> Frame:
    lit = (AT + dy * WIDTH + dx for dy in range(-3, 4) for dx in range(-8, 9))
    return Frame(
        0,
        floor=FloorView("downs", "Barrow-Downs", 3, 35, WIDTH, HEIGHT),
        at=AT,
        cells=[number for cell in lit for number in (cell, 2 * FLOOR + 1)],
        items=[POTION, SCROLL, WAND, BOW],
        vitals=Vitals(20, 30, 4, 5),
        status=Status("Cutpurse", 2, 15, 25, 100, 3, 6, "Normal", {"str": "9"}, [], [], False, 0),
        spells=[SpellView("banish", "Banish", 1, 1, 20, "Banishes.", "known", "symbol")],
    )


class ScriptedServer:
    def __init__(self) -> None:
        self.port = 0
        self.heard: list[ClientMessage] = []
        self.links: list[ServerConnection] = []
        self.token = "first-token"
        self._characters = [CharacterEntry("Frodo", "Halfling", "Rogue", 2, "Bree", 0, 3)]

    @property
    def url(self) -> str:
        return f"127.0.0.1:{self.port}"

    async def say(self, *messages: ServerMessage) -> None:
        for message in messages:
            await self.links[-1].send(encode(message), text=True)

    async def handle(self, link: ServerConnection) -> None:
        self.links.append(link)
        with suppress(ConnectionClosed):
            async for data in link:
                assert isinstance(data, str), "requests are text frames"
                self.heard.append(client_decoder.decode(data))
                await self.say(*self._answers(self.heard[-1]))

    def _answers(self, request: ClientMessage) -> list[ServerMessage]:
        match request:
            case requests.Login() if request.password != PASSWORD:
                return [Error("bad_login", "Wrong account name or password.")]
            case requests.Resume() if request.token != self.token:
                return [Error("bad_token", "Please log in again.")]
            case requests.Login() | requests.Resume() | requests.Register():
                if isinstance(request, requests.Register):
                    self._characters = []
                races = [Choice("dwarf", "Dwarf", "Stout.", {"con": 2}, ["Digs well"], ["priest"])]
                classes = [Choice(c.lower(), c, "A calling.", {}, []) for c in ("Mage", "Priest")]
                return [Welcome("ann", self.token, self._characters, races, classes)]
            case requests.CreateCharacter():
                self._characters = [CharacterEntry(request.name, "", "", 1, "Bree", 0, 3)]
                return [Roster(self._characters)]
            case requests.Play():
                return [ENTERED, first_frame()]
        return []


@asynccontextmanager
async def scripted_server(
    tls: ssl.SSLContext | None = None, **options: Any
) -> AsyncIterator[ScriptedServer]:
    script = ScriptedServer()
    options.setdefault("subprotocols", [Subprotocol(SUBPROTOCOL)])
    async with serve(script.handle, "127.0.0.1", 0, ssl=tls, **options) as server:
        script.port = next(iter(server.sockets)).getsockname()[1]
        yield script


async def until(condition: Callable[[], object]) -> None:
    for _ in range(6000):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError("what was awaited never happened")
