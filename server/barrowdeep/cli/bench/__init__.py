"""The `barrowdeep-bench` command. Heavy imports wait until a scenario needs them."""

import typer

from barrowdeep.cli.bench import abuse_commands, crash_commands, journey_commands, load_commands
from barrowdeep.cli.failures import run

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"token_normalize_func": str.lower},
    help="Measure Barrowdeep with bots, on a scratch world over loopback.",
)
for commands in (load_commands, abuse_commands, crash_commands, journey_commands):
    app.add_typer(commands.app)


def main() -> None:
    run(app, "barrowdeep-bench")
