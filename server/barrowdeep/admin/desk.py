"""The running server's side of the admin socket."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

import msgspec

from barrowdeep.admin.control import AdminError
from barrowdeep.admin.operations import perform
from barrowdeep.admin.running import Running
from barrowdeep_protocol.text import printable

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, running: Running) -> None:
        self.running = running
        self._answering: set[asyncio.Task[None]] = set()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # ValueError is a line that is too long, which our own client never sends.
        with suppress(ConnectionError, ValueError):
            try:
                if line := await reader.readline():
                    self._answering.add(task := asyncio.create_task(self._reply(line, writer)))
                    task.add_done_callback(self._answering.discard)
                    await task
                    await writer.drain()
            finally:
                writer.close()

    async def finish(self) -> None:
        """Sees through what has been begun, of which a shutdown is one."""
        if self._answering:
            await asyncio.wait(self._answering)

    async def _reply(self, line: bytes, writer: asyncio.StreamWriter) -> None:
        answer = await self._answer(line)
        if not writer.is_closing():
            writer.write(msgspec.json.encode(answer) + b"\n")

    async def _answer(self, line: bytes) -> dict[str, Any]:
        host = self.running.gate.host
        try:
            request = json.loads(line)
            operation, arguments = request["operation"], request["arguments"]
            # For a backup, which reads the database itself and is most wanted during a pause.
            if operation == "database_address":
                return {"result": str(host.keeper.database.home.address)}
            host.catch_up()
            by = request.get("administrator")
            return {"result": await perform(host.keeper, operation, arguments, self.running, by)}
        except AdminError as refusal:
            return {"error": printable(str(refusal))}
        except Exception:
            log.exception("An admin operation failed")
            return {"error": "The server could not do that; its log says why."}
        finally:
            host.wake()
