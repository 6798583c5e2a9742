"""The `barrowdeep-admin` command. Heavy imports wait until a command needs them."""

import atexit
import gc
import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin import (
    account_commands,
    artifact_commands,
    character_commands,
    content_commands,
    storage_commands,
    world_commands,
)
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import reported, run
from barrowdeep.cli.locations import ConfigOption, DataOption, data_directory

app = typer.Typer(pretty_exceptions_enable=False)
app.add_typer(world_commands.app)
app.add_typer(account_commands.app)
app.add_typer(character_commands.app)
app.add_typer(artifact_commands.app)
app.add_typer(storage_commands.app)
app.add_typer(content_commands.app)


@app.callback()
def choose_world(
    context: typer.Context,
    data: DataOption = None,
    config: ConfigOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON value.")] = False,
) -> None:
    """Look after a Barrowdeep world, whether or not its server is running."""
    context.obj = Target(data_directory(data), config, as_json)


def run_command(arguments: list[str]) -> None:
    """Ends with SystemExit."""
    # People put it last as often as first.
    json_first = sorted(arguments, key=lambda argument: argument != "--json")
    with reported(AdminError):
        run(app, "barrowdeep-admin", json_first)


def main() -> None:
    # Most of a command's time is imports, and what those make is never garbage.
    gc.set_threshold(1_000_000)
    # NumPy would start a thread for each core, to do no arithmetic with.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)
    # Python makes a closed stream None, which only `print` puts up with.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        # Names have accents, which not every locale can print.
        sys.stdout.reconfigure(errors="replace")
    run_command(sys.argv[1:])
