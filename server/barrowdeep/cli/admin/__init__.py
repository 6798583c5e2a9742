"""The `barrowdeep-admin` command. Heavy imports wait until a command needs them."""

import sys
from typing import Annotated

import typer

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin import content_commands, world_commands
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import reported, run
from barrowdeep.cli.locations import ConfigOption, DataOption, data_directory

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.add_typer(world_commands.app)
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


def main() -> None:
    # People put it last as often as first.
    if "--json" in sys.argv:
        sys.argv.insert(1, sys.argv.pop(sys.argv.index("--json")))
    with reported(AdminError):
        run(app, "barrowdeep-admin")
