import asyncio
import time
from collections.abc import AsyncIterator

import pytest
from msgspec.structs import replace

from barrowdeep_client.connection import Connection
from barrowdeep_client.outbox import Outbox
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import Cancel, Fire, Use, Walk
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.requests import AskWho
from tests.client.scripted_server import POTION, SCROLL, ScriptedServer, scripted_server, until

Rig = tuple[Outbox, GameState, ScriptedServer]


@pytest.fixture
async def rig() -> AsyncIterator[Rig]:
    async with scripted_server() as server:
        state = GameState()
        outbox = Outbox(await Connection.open(server.url), state)
        writer = asyncio.create_task(outbox.drain())
        yield outbox, state, server
        writer.cancel()


async def test_a_held_key_builds_no_backlog_and_does_not_hold_up_another(rig: Rig) -> None:
    outbox, state, server = rig
    for _ in range(20):
        outbox.post(Walk("e"))
    await until(lambda: len(server.heard) == 2)

    state.apply(Frame(2, queue=[2]))
    outbox.post(Walk("e"))
    state.apply(Frame(2))
    outbox.post(Walk("e"))
    await until(lambda: len(server.heard) == 3)
    outbox.post(Cancel())

    await until(lambda: isinstance(server.heard[-1], Cancel))
    assert server.heard == [*(Walk("e", seq=seq) for seq in (1, 2, 3)), Cancel(seq=4)]


async def test_a_flood_is_slowed_to_what_a_server_allows(rig: Rig) -> None:
    outbox, _, server = rig
    began = time.monotonic()
    for _ in range(24):
        outbox.post(AskWho())
    await until(lambda: len(server.heard) == 24)
    assert time.monotonic() - began > (24 - 8) / 40


async def test_escape_and_heal_overtake_unsent_shots_in_their_own_order(rig: Rig) -> None:
    outbox, state, server = rig
    state.apply(Frame(0, items=[replace(POTION, heals=20), replace(SCROLL, escapes=10)]))
    for _ in range(40):
        outbox.post(Fire())
        outbox.post(Walk("e"))
    outbox.post(Use(SCROLL.id))
    outbox.post(Use(POTION.id))
    await until(lambda: len(server.heard) == 2)
    assert server.heard == [Use(SCROLL.id, seq=1), Use(POTION.id, seq=2)]
