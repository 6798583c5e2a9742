"""The same bots, playing a real server over a socket, in real time."""

import asyncio
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.player.bot import Bot
from barrowdeep.bench.player.journey import HOUR, Journey
from barrowdeep.bench.player.table import LONGEST_ROUTINE, SHORTEST_PAUSE
from barrowdeep.bench.servers import BenchError, server_process
from barrowdeep.content.catalogue import Content
from barrowdeep_client.connection import ClientError, Connection
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.commands import Cancel, Command
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Atlas, Chat, Died, Error
from barrowdeep_protocol.requests import AskAtlas, Request

_NAME = "Bot"


class Chair:
    """What a `Seat` is to a table, for a connection on which a character has begun to play."""

    def __init__(self, bot: Bot, connection: Connection) -> None:
        self.bot, self.connection = bot, connection
        self.deaths: list[str] = []
        self.errors: list[str] = []
        self.deepest = 0

    async def play(self, seconds: float) -> None:
        bot, start = self.bot, monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not bot.state.status:
                    await self._listen()
                while bot.state.playing and not bot.done:
                    request, pause = bot.decide(monotonic() - start)
                    if request is None or await self.carry_out(request):
                        await self._idle(max(pause, SHORTEST_PAUSE))

    async def carry_out(self, request: Request) -> bool:
        """False if the bot thought better of it."""
        bot, state = self.bot, self.bot.state
        seq = await self.connection.send(request)
        if not isinstance(request, Command):
            while isinstance(await self._listen(), Frame | Chat):
                pass
            return True
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_ROUTINE):
                while state.playing and (not state.finished(seq) or state.activity.label):
                    hp = state.vitals.hp
                    await self._listen()
                    if seq in state.queue and state.vitals.hp < hp and bot.regrets():
                        await self.carry_out(Cancel())
                        return False
        return True

    async def _idle(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    await self._listen()

    async def _listen(self) -> ServerMessage:
        message = await self.connection.receive()
        self.bot.hear(message)
        if isinstance(message, Frame) and message.floor:
            self.deepest = max(self.deepest, message.floor.depth)
        elif isinstance(message, Died) and not message.retired:
            self.deaths.append(message.cause)
        elif isinstance(message, Error):
            self.errors.append(message.text)
        return message


def run(content: Content, journey: Journey, seed: int) -> dict[str, Any]:
    """On a scratch server, whose dice the seed does not govern."""
    with TemporaryDirectory(prefix="barrowdeep-bench-") as scratch:
        options = ("--data", scratch, "--host", LOOPBACK, "--port", "0")
        with server_process(Path(scratch), "barrowdeep.cli.server", *options) as (_, port):
            try:
                report = asyncio.run(_visit(f"ws://{LOOPBACK}:{port}", content, journey, seed))
            except ClientError as failure:
                raise BenchError(str(failure)) from failure
        log = (Path(scratch) / "stderr").read_text(encoding="utf-8").splitlines()
    faults = report["faults"] + [line for line in log if " ERROR " in line]
    return report | {"errors": len(faults), "faults": faults}


async def _visit(url: str, content: Content, journey: Journey, seed: int) -> dict[str, Any]:
    bot = journey.bot(content, seed)
    connection = await Connection.open(url)
    chair, bosses = Chair(bot, connection), []
    try:
        await connection.register(_NAME, secrets.token_urlsafe())
        await connection.create_character(
            _NAME, journey.race.id, journey.class_.id, journey.mode.id
        )
        bot.hear(await connection.play(_NAME))
        start = monotonic()
        await chair.play(journey.hours * HOUR)
        hours = (monotonic() - start) / HOUR
        if bot.state.playing and not journey.mode.solo:
            await connection.send(AskAtlas())
            while not isinstance(answer := await connection.receive(), Atlas | Error):
                pass
            dungeons = answer.dungeons if isinstance(answer, Atlas) else []
            bosses = [content.dungeons[it.id].boss for it in dungeons if it.conquered and it.boss]
    finally:
        await connection.close()
    return {
        "class": journey.class_.id,
        "level": bot.state.status.level if bot.state.status else 1,
        "deepest": chair.deepest,
        "bosses": bosses,
        "deaths": len(chair.deaths),
        "game_hours": round(hours, 3),
        "errors": len(chair.errors),
        "commands": connection.seq,
        "killed_by": chair.deaths,
        "faults": chair.errors,
    }
