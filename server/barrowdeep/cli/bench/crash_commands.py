"""The scenario that kills a server during play."""

from collections.abc import Callable
from typing import Annotated

import typer

from barrowdeep.cli.bench.options import DatabaseOption, JsonOption
from barrowdeep.cli.failures import fail, reported
from barrowdeep.cli.output import show
from barrowdeep.cli.progress import progress_bars
from barrowdeep.store.errors import StoreError

app = typer.Typer()


def warmed_server() -> Callable[[], None]:
    """The `main` of `barrowdeep-server`, with its code loaded and compiled, ready to be forked."""
    from barrowdeep.cli import server, serving
    from barrowdeep.content.loading import load_content

    serving.warm_up(load_content())
    return server.main


@app.command()
def crash(
    kills: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="How many.")] = 20,
    players: Annotated[int, typer.Option(min=2, max=24, metavar="N", help="How many bots.")] = 8,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Bots trade, loot, kill bosses and die while the server gets SIGKILL, again and again."""
    from barrowdeep.bench.crash import trial
    from barrowdeep.bench.servers import BenchError

    with reported(BenchError, StoreError), progress_bars() as progress:
        report = trial.run(warmed_server(), kills, players, database, progress)
    show(report, as_json)
    if report["faults"]:
        fail(f"The world did not keep what its players saw; {report['faults'][0]}.")
