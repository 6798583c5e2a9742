"""The `barrowdeep-server` command."""

import asyncio
import os
import shlex
import sys
from typing import Annotated

import typer

from barrowdeep.admin import control
from barrowdeep.cli.failures import reported, run
from barrowdeep.cli.listening import JoinUrls
from barrowdeep.cli.locations import ConfigOption, DataOption, data_directory
from barrowdeep.cli.settings import SettingsError, load_settings
from barrowdeep.content.loading import ContentError
from barrowdeep.store.errors import StoreError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

# -P, so that no file in the current directory can stand in for a module.
_CLIENT = [sys.executable, "-P", "-m", "barrowdeep_client"]
# An admin command may have the world for a moment.
_LOCK_WAIT = 2


@app.command()
def host_a_world(
    data: DataOption = None,
    config: ConfigOption = None,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="H", help="The address to listen on; 0.0.0.0 lets other machines join."
        ),
    ] = None,
    port: Annotated[int | None, typer.Option(metavar="N", help="The port to listen on.")] = None,
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", help="sqlite:///FILE or postgresql://USER@HOST/NAME."),
    ] = None,
    play: Annotated[
        bool, typer.Option("--play", help="Open the client on the world, and stop when it closes.")
    ] = False,
) -> None:
    """Host a Barrowdeep world, creating it if there is none."""
    with reported(SettingsError, ContentError, StoreError, control.AdminError):
        settings = load_settings(
            data_directory(data), config, host=host, port=port, database=database
        )
        if play and (running := control.connect(settings.data)):
            os.execv(sys.executable, [*_CLIENT, control.ask(running, "status")["url"]])
        # Imported late, so that --help and mistakes in the settings do not wait for them.
        import uvloop

        from barrowdeep.cli import logs, serving
        from barrowdeep.cli.opening import open_world

        print(f"Opening the world in {settings.data}", flush=True)
        with open_world(settings, _LOCK_WAIT) as keeper:
            logs.start_logging(settings, to_terminal=not play)
            if backup := keeper.database.upgrade_backup:
                print(f"It has been upgraded. The world as it was is kept in {backup}", flush=True)
            if keeper.database.is_new:
                print(
                    "It is new. A first start compiles some code, which takes a few seconds.",
                    flush=True,
                )
            serving.warm_up(keeper.world.content)
            status = uvloop.run(serving.serve(keeper, settings, _play if play else _wait))
    raise typer.Exit(status)


def _say_ready(urls: JoinUrls) -> None:
    print(f"Ready. To join:  barrowdeep {shlex.quote(urls.public)}", flush=True)


async def _wait(urls: JoinUrls) -> int:
    _say_ready(urls)
    never: asyncio.Future[int] = asyncio.Future()
    return await never


async def _play(urls: JoinUrls) -> int:
    _say_ready(urls)
    client = await asyncio.create_subprocess_exec(*_CLIENT, urls.local)
    try:
        status = await client.wait()
        return status if status >= 0 else 128 - status
    finally:
        if client.returncode is None:
            client.terminate()
            await client.wait()


def main() -> None:
    run(app, "barrowdeep-server")
