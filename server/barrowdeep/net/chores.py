"""What a server does in the background for as long as it runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from barrowdeep.net.sockets.gate import Gate

log = logging.getLogger(__name__)

RESTART_SECONDS = 1


def start_chores(gate: Gate) -> list[asyncio.Task[None]]:
    """Cancel them to stop."""
    host = gate.host
    return [
        asyncio.create_task(_persist(chore))
        for chore in (
            host.saver.keep_saving,
            gate.keep_checking,
            host.keep_reclaiming,
            host.strain.keep_sampling,
            host.keeper.vitals.keep_sampling_lag,
        )
    ]


async def _persist(chore: Callable[[], Awaitable[None]]) -> None:
    """A task dies in silence, and a world could then run on for days without being saved."""
    while True:
        try:
            await chore()
        except Exception:
            log.exception("%s failed, and starts again", chore.__name__)
        await asyncio.sleep(RESTART_SECONDS)
