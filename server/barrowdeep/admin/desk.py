"""The running server's side of the admin socket."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

from barrowdeep.admin.control import AdminError
from barrowdeep.admin.operations import perform
from barrowdeep.net.host import Host

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, host: Host, local_url: str) -> None:
        self.host = host
        self.local_url = local_url

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # ValueError is a line that is too long, which our own client never sends.
        with suppress(ConnectionError, ValueError):
            try:
                if line := await reader.readline():
                    writer.write(json.dumps(await self._answer(line)).encode() + b"\n")
                    await writer.drain()
            finally:
                writer.close()

    async def _answer(self, line: bytes) -> dict[str, Any]:
        host = self.host
        try:
            request = json.loads(line)
            if request["operation"] == "status":
                return {"result": self._status()}
            # For a backup, which reads the database itself and is most wanted during a pause.
            if request["operation"] == "database_address":
                return {"result": str(host.keeper.database.home.address)}
            if host.saver.paused:
                raise AdminError(
                    "The world is paused because it cannot be saved; see the server's log."
                )
            host.catch_up()
            return {
                "result": await perform(host.keeper, request["operation"], request["arguments"])
            }
        except AdminError as refusal:
            return {"error": str(refusal)}
        except Exception:
            log.exception("An admin operation failed")
            return {"error": "The server could not do that; its log says why."}
        finally:
            host.wake()

    def _status(self) -> dict[str, Any]:
        world = self.host.world
        monsters = [monster for floor in world.floors for monster in floor.monsters]
        return {
            "url": self.local_url,
            "paused": self.host.saver.paused,
            "players": len(self.host.seats),
            "floors": sum(floor.depth > 0 for floor in world.floors),
            "monsters": len(monsters),
            "monsters_awake": sum(not monster.sleep for monster in monsters),
            "actions": world.actions,
        }
