"""Bots for load: each keeps one command outstanding, on a fixed schedule."""

import asyncio
import ssl
from collections import Counter, deque
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from barrowdeep.bench.load.arena import WAYSTONE
from barrowdeep.bench.load.wire import LOOPBACK, Wire
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import encode, server_decoder
from barrowdeep_protocol.commands import Cast, Command, Fire, TakeStairs, Use, Wait, Walk
from barrowdeep_protocol.common import STEPS, Direction
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Error
from barrowdeep_protocol.requests import Play, Resume, Say

_DIRECTIONS = list(STEPS)
_KEEPS_HEADING = 0.75
# Shares of a bot's actions.
_TALKS_AT = 1 / 40
_ROVES_AT = 1 / 200


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    """From when each command was due to be sent, so that a stalled server cannot hide."""
    received_bytes: int = 0
    frames: int = 0
    attacks: int = 0
    floors: int = 0
    errors: Counter[str] = field(default_factory=Counter)


class Bot:
    """On its own, it talks to the echo server: any message answers its command."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.order = self.rng.random()
        self.tally = Tally()
        self.ready = asyncio.Event()
        self.owed: deque[float] = deque()
        """When each unanswered command fell due. Only the first has been sent."""
        self.seq = 0
        self.wire: Wire

    async def connect(self, port: int, tls: ssl.SSLContext | None = None) -> None:
        self.wire = Wire(port, self.greet, self._count)
        await asyncio.get_running_loop().create_connection(
            lambda: self.wire, LOOPBACK, port, ssl=tls
        )
        await self.ready.wait()

    def greet(self) -> None:
        self.ready.set()

    def choose(self) -> Command:
        return Walk(self.rng.choice(_DIRECTIONS))

    def hear(self, data: bytes) -> None:
        self.answered()

    def falls_due(self, time: float) -> None:
        self.owed.append(time)
        if len(self.owed) == 1:
            self._send()

    def answered(self) -> None:
        self.tally.latencies.append(perf_counter() - self.owed.popleft())
        if self.owed:
            self._send()

    def _send(self) -> None:
        command = self.choose()
        self.seq = command.seq = self.seq + 1
        self.wire.send(encode(command))

    def _count(self, data: bytes) -> None:
        self.tally.received_bytes += len(data)
        self.tally.frames += 1
        self.hear(data)


class Walker(Bot):
    """Walks at random, never into a wall it knows of, and so fights what it bumps into."""

    def __init__(self, seed: int, token: str, character: str) -> None:
        super().__init__(seed)
        self.state = GameState()
        self.seat = token, character
        self._heading: Direction = "n"

    def greet(self) -> None:
        token, character = self.seat
        for request in (Resume(token), Play(character)):
            self.wire.send(encode(request))

    def hear(self, data: bytes) -> None:
        message = server_decoder.decode(data)
        self.state.apply(message)
        if isinstance(message, Frame):
            self.ready.set()
            self.tally.floors += message.floor is not None
            if self.owed and self.state.finished(self.seq):
                self.answered()
        elif isinstance(message, Error):
            self.tally.errors[f"{message.code}: {message.text}"] += 1
            if self.owed:
                self.answered()

    def choose(self) -> Command:
        if self.rng.random() > _KEEPS_HEADING or not self._is_open(self._heading):
            if not (ways := [way for way in _DIRECTIONS if self._is_open(way)]):
                return Wait()
            self._heading = self.rng.choice(ways)
        return Walk(self._heading)

    def _is_open(self, way: Direction) -> bool:
        state, (dx, dy) = self.state, STEPS[way]
        terrain = state.terrain[state.cells[state.at + dy * state.width + dx] >> 1]
        return terrain.passable or terrain.feature == "door"


class Fighter(Walker):
    """Casts or shoots at the nearest monster in view, and walks when there is none."""

    def choose(self) -> Command:
        state = self.state
        x, y = state.xy(state.at)
        foes = [state.xy(actor.cell) for actor in state.actors.values() if actor.kind]
        if not foes:
            return super().choose()
        self.tally.attacks += 1
        target = min(foes, key=lambda foe: max(abs(foe[0] - x), abs(foe[1] - y)))
        spells = [
            spell
            for spell in state.spells
            if spell.state == "known" and spell.mana <= state.vitals.mana
        ]
        if spells and self.rng.random() < 0.5:
            return Cast(self.rng.choice(spells).id, aim=target)
        return Fire(aim=target)


class Talker(Walker):
    """Says something to the whole world about every ten seconds."""

    def choose(self) -> Command:
        if self.rng.random() < _TALKS_AT:
            self.wire.send(encode(Say(f"Has anyone a spare lantern? I can pay {self.seq} gold.")))
        return super().choose()


class Climber(Walker):
    """Goes down and up the stairs of a dungeon whose floors are made afresh each time."""

    RATE = 0.1

    def choose(self) -> Command:
        return TakeStairs()


class Rover(Walker):
    """Now and then reads its way to another floor, and can hand its connection to another."""

    def choose(self) -> Command:
        if self.rng.random() < _ROVES_AT:
            return Use(next(it.id for it in self.state.items.values() if it.kind == WAYSTONE))
        return super().choose()

    def falls_due(self, time: float) -> None:
        if self.ready.is_set():
            super().falls_due(time)

    async def change_to(self, seat: tuple[str, str], port: int, tls: ssl.SSLContext | None) -> None:
        self.ready.clear()
        self.owed.clear()
        self.wire.close()
        self.seat, self.seq = seat, 0
        await self.connect(port, tls)
