"""The `barrowdeep-bench` command."""

from typing import Annotated

import typer

from barrowdeep.cli.failures import fail, reported, run
from barrowdeep.cli.output import show

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def bench(
    scenario: Annotated[str, typer.Argument(help="walk, fight, echo or client.")],
    players: Annotated[
        int | None,
        typer.Option(min=1, max=5000, metavar="N", help="The default is 300, or 400 for fight."),
    ] = None,
    seconds: Annotated[
        float, typer.Option(min=1, max=3600, metavar="S", help="How long to measure.")
    ] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON value.")] = False,
) -> None:
    """Start a server on a scratch world, load it with bots over loopback, and report."""
    from barrowdeep.bench import client, load
    from barrowdeep.cli.serving import allow_many_sockets

    if scenario.lower() == "client":
        with reported(load.BenchError):
            show(client.run(seconds), as_json)
        return
    if not (chosen := load.SCENARIOS.get(scenario.lower())):
        known = ", ".join((*load.SCENARIOS, "client"))
        fail(f"There is no scenario called {scenario!r}; choose from {known}.", 2)
    allow_many_sockets()
    with reported(load.BenchError):
        show(load.run(chosen, players or chosen.players, seconds), as_json)


def main() -> None:
    run(app, "barrowdeep-bench")
