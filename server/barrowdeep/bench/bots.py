"""Bots for load: each keeps one command outstanding, on a fixed schedule."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from barrowdeep.bench.wire import LOOPBACK, Wire
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import encode, server_decoder
from barrowdeep_protocol.commands import Cast, Command, Fire, Wait, Walk
from barrowdeep_protocol.common import STEPS, Direction
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Error
from barrowdeep_protocol.requests import Play, Resume

_DIRECTIONS = list(STEPS)
_KEEPS_HEADING = 0.75


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    """From when each command was due to be sent, so that a stalled server cannot hide."""
    received_bytes: int = 0
    frames: int = 0
    attacks: int = 0
    errors: int = 0


class Bot:
    """On its own, it talks to the echo server: any message answers its command."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.tally = Tally()
        self.ready = asyncio.Event()
        self.owed: deque[float] = deque()
        """When each unanswered command fell due. Only the first has been sent."""
        self.seq = 0
        self.wire: Wire

    async def connect(self, port: int) -> None:
        self.wire = Wire(port, self.greet, self._count)
        await asyncio.get_running_loop().create_connection(lambda: self.wire, LOOPBACK, port)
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
        self._greeting = (Resume(token), Play(character))
        self._heading: Direction = "n"

    def greet(self) -> None:
        for request in self._greeting:
            self.wire.send(encode(request))

    def hear(self, data: bytes) -> None:
        message = server_decoder.decode(data)
        self.state.apply(message)
        if isinstance(message, Frame):
            self.ready.set()
            if self.owed and self.state.finished(self.seq):
                self.answered()
        elif isinstance(message, Error):
            self.tally.errors += 1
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
