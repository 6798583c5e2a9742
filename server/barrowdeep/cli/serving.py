"""The server's life: warming up, listening, and stopping with everything saved."""

import asyncio
import gc
import logging
import os
import resource
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random

from barrowdeep.admin import control
from barrowdeep.admin.desk import Desk
from barrowdeep.admin.running import Countdown, Running
from barrowdeep.cli.listening import JoinUrls, Listening
from barrowdeep.cli.opening import backup_schedule
from barrowdeep.cli.reloading import LiveSettings
from barrowdeep.cli.settings import Settings, SettingsError
from barrowdeep.content.catalogue import Content
from barrowdeep.net.chores import start_chores
from barrowdeep.net.host import Host
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.sockets.gate import Gate
from barrowdeep.rules.player import Whereabouts
from barrowdeep.store.errors import StoreError
from barrowdeep.world.world import World
from barrowdeep_protocol.commands import GoTo

log = logging.getLogger(__name__)

_LAST_SAVE_SECONDS = 20


def warm_up(content: Content) -> None:
    """Plays a moment in a scratch world, so that no player waits for a kernel to compile."""
    world = World(content, Random(0))
    race = next(iter(content.races.values()))
    player = world.create_character(0, "", race, content.classes[race.classes[0]])
    dungeon = next(iter(content.dungeons.values()))
    player.whereabouts = Whereabouts(dungeon.id, dungeon.first_depth)
    world.enter(player)
    player.sight.flow()
    world.command(player, GoTo((1, 1)))


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))


def _stop_signals() -> list[signal.Signals]:
    # Under nohup, a hang-up is meant to be ignored.
    hang_up = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM, *hang_up]


@contextmanager
def _explaining_failure_to_listen(address: str, port: int) -> Iterator[None]:
    try:
        yield
        return
    except OSError as failure:
        # The failure's own text repeats the address. A failed look-up has no errno of the system's.
        number = failure.errno or 0
        reason = os.strerror(number) if number > 0 else failure.strerror
    except ValueError:
        reason = "That is no address"
    raise SettingsError(f"Cannot listen on {address} port {port}: {reason}.")


def _start_metrics(gate: Gate, settings: Settings) -> None:
    from barrowdeep.web.metrics import serve_metrics

    with _explaining_failure_to_listen(settings.metrics_host, settings.metrics_port):
        serve_metrics(gate, settings.metrics_host, settings.metrics_port)


async def serve(
    keeper: Keeper, settings: Settings, meanwhile: Callable[[JoinUrls], Awaitable[int]]
) -> int:
    """Runs until a signal, or until `meanwhile` returns the status to exit with."""
    allow_many_sockets()
    host = Host(keeper)
    gate = Gate(host)
    listening = Listening(settings)
    # What has been loaded stays for good, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
    # Floors, monsters and characters undo their own cycles, so the passes can be small, and a
    # full one, which stops a large world for a fraction of a second, all but never comes.
    gc.set_threshold(5000, 3, 5000)
    gc.callbacks.append(keeper.vitals.note_collection)
    told_to_stop = asyncio.Event()
    for ending in _stop_signals():
        asyncio.get_running_loop().add_signal_handler(ending, told_to_stop.set)
    if settings.metrics_port:
        _start_metrics(gate, settings)
    with _explaining_failure_to_listen(settings.host, settings.port):
        urls = listening.urls(await gate.open(settings.host, settings.port, listening.tls))
    countdown = Countdown(host, told_to_stop.set)
    desk = Desk(Running(gate, *urls, countdown, LiveSettings(settings, gate, urls.public).reload))
    admin_socket = await asyncio.start_unix_server(desk.serve, sock=control.listen(settings.data))
    log.info("The world is open at %(url)s", {"url": urls.public})
    keeper.saver.on_lost = told_to_stop.set
    chores = start_chores(gate)
    chores.append(asyncio.create_task(backup_schedule(settings).keep_backing_up()))
    foreground = asyncio.ensure_future(meanwhile(urls))
    foreground.add_done_callback(lambda _: told_to_stop.set())
    await told_to_stop.wait()
    foreground.cancel()
    await asyncio.wait([foreground])

    admin_socket.close()
    (settings.data / control.SOCKET_NAME).unlink(missing_ok=True)
    for chore in chores:
        chore.cancel()
    try:
        async with asyncio.timeout(_LAST_SAVE_SECONDS):
            await gate.close(f"The server is shutting down. {countdown.reason}".strip())
            await desk.finish()
            await host.stop()
    except TimeoutError:
        raise StoreError(
            "The last moments of play could not be saved; the world is as at its last checkpoint."
        ) from None
    log.info("The world is saved, and the server has stopped.")
    return 0 if foreground.cancelled() else foreground.result()
