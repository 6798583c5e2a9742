"""The server's life: warming up, listening, and stopping with everything saved."""

import asyncio
import gc
import logging
import resource
import signal
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from random import Random

from barrowdeep.admin import control
from barrowdeep.admin.desk import Desk
from barrowdeep.cli.settings import Settings, SettingsError
from barrowdeep.content.catalogue import Content
from barrowdeep.net.gate import Gate, is_loopback
from barrowdeep.net.host import Host
from barrowdeep.net.keeper import Keeper
from barrowdeep.rules.player import Whereabouts
from barrowdeep.world.world import World

log = logging.getLogger(__name__)

_LOG_BYTES = 5 * 2**20
_LAST_SAVE_SECONDS = 20


def start_logging(settings: Settings, to_terminal: bool) -> None:
    handlers: list[logging.Handler] = [
        RotatingFileHandler(
            settings.data / "server.log", maxBytes=_LOG_BYTES, backupCount=2, encoding="utf-8"
        )
    ]
    if to_terminal:
        handlers.append(logging.StreamHandler())
    logging.basicConfig(
        level=settings.log_level.upper(),
        format="%(asctime)s %(levelname)s %(message)s",
        handlers=handlers,
    )
    logging.getLogger("numba").setLevel(logging.WARNING)


def warm_up(content: Content) -> None:
    """Plays a moment in a scratch world, so that no player waits for a kernel to compile."""
    world = World(content, Random(0))
    race = next(iter(content.races.values()))
    player = world.create_character(0, "", race, content.classes[race.classes[0]])
    dungeon = next(iter(content.dungeons.values()))
    player.whereabouts = Whereabouts(dungeon.id, dungeon.first_depth)
    world.enter(player)
    player.sight.flow()


def _security(settings: Settings) -> tuple[ssl.SSLContext | None, str]:
    """The TLS context, and what the join address must end with."""
    if not settings.tls_certificate and (is_loopback(settings.host) or settings.behind_proxy):
        return None, ""
    from barrowdeep.net import tls

    if not settings.tls_certificate:
        own = settings.data / "certificate.pem"
        fingerprint = tls.own_certificate(own)
        return tls.server_context(own), f"/#sha256={fingerprint}"
    certificate = settings.path(settings.tls_certificate)
    try:
        return tls.server_context(
            certificate, settings.path(settings.tls_key) if settings.tls_key else None
        ), ""
    except OSError as failure:
        raise SettingsError(
            f"tls_certificate, tls_key: cannot use {certificate}: {failure}"
        ) from None


def _join_url(settings: Settings, port: int, secure: bool, pin: str) -> str:
    if settings.behind_proxy and settings.public_name:
        return f"wss://{settings.public_name}"
    name = settings.public_name or (
        socket.gethostname() if settings.host in ("0.0.0.0", "::") else settings.host
    )
    return f"{'wss' if secure else 'ws'}://{f'[{name}]' if ':' in name else name}:{port}{pin}"


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))


async def serve(
    keeper: Keeper, settings: Settings, meanwhile: Callable[[str], Awaitable[object]]
) -> None:
    """Runs until `meanwhile`, which is given the join address, returns, or until a signal."""
    allow_many_sockets()
    host = Host(keeper)
    gate = Gate(host)
    context, pin = _security(settings)
    # What has been loaded stays for good, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    try:
        port = await gate.open(settings.host, settings.port, context)
    except OSError as failure:
        raise SettingsError(
            f"Cannot listen on {settings.host} port {settings.port}: {failure.strerror}."
        ) from None
    url = _join_url(settings, port, context is not None, pin)
    desk = await asyncio.start_unix_server(
        Desk(host, url).serve, sock=control.listen(settings.data)
    )
    chores = [
        asyncio.create_task(chore())
        for chore in (keeper.saver.keep_saving, gate.keep_checking, host.keep_reclaiming)
    ]
    foreground = asyncio.ensure_future(meanwhile(url))
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(ending, foreground.cancel)
    await asyncio.wait([foreground])

    desk.close()
    (settings.data / control.SOCKET_NAME).unlink(missing_ok=True)
    for chore in chores:
        chore.cancel()
    try:
        async with asyncio.timeout(_LAST_SAVE_SECONDS):
            await gate.close()
            await host.stop()
    except TimeoutError:
        sys.exit(
            "The last moments of play could not be saved; the world is as at its last checkpoint."
        )
    log.info("The world is saved, and the server has stopped.")
    if not foreground.cancelled():
        foreground.result()
