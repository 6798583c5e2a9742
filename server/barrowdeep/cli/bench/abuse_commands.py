"""The scenarios of a public world: ill-behaved clients, and years' worth of players."""

from typing import Annotated

import typer

from barrowdeep.cli.bench.options import (
    DatabaseOption,
    JsonOption,
    PlayersOption,
    SecondsOption,
    TlsOption,
)
from barrowdeep.cli.failures import reported
from barrowdeep.cli.output import show
from barrowdeep.cli.progress import progress_bars
from barrowdeep.store.errors import StoreError

app = typer.Typer()


@app.command()
def abuse(
    players: PlayersOption = 100,
    seconds: SecondsOption = 60,
    database: DatabaseOption = None,
    tls: TlsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Honest bots walk beside junk, floods, a login storm, idle handshakes and deaf clients."""
    from barrowdeep.bench import servers
    from barrowdeep.bench.load import abuse, stage
    from barrowdeep.cli.serving import allow_many_sockets

    allow_many_sockets()
    with reported(servers.BenchError, StoreError):
        show(abuse.run(players, seconds, stage.Hosting(database, tls)), as_json)


@app.command()
def admin(
    accounts: Annotated[
        int, typer.Option(min=200, max=10**7, metavar="N", help="Each has a character.")
    ] = 100_000,
    repeats: Annotated[int, typer.Option(min=1, max=12, metavar="N", help="Of each command.")] = 3,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """The admin commands on a large world, from start to exit."""
    from barrowdeep.bench import administration, servers
    from barrowdeep.bench.load import stage

    with reported(servers.BenchError, StoreError), progress_bars() as progress:
        report = administration.run(accounts, repeats, stage.Hosting(database), progress)
    show(report, as_json)


@app.command()
def screens(
    repeats: Annotated[int, typer.Option(min=1, max=20, metavar="N", help="Of each screen.")] = 5,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Each screen of the client, and the web page, in a usual world and one ten times as large."""
    from barrowdeep.bench import screens, servers
    from barrowdeep.bench.load import stage
    from barrowdeep.cli.serving import allow_many_sockets

    allow_many_sockets()
    with reported(servers.BenchError, StoreError), progress_bars() as progress:
        report = screens.run(repeats, stage.Hosting(database), progress)
    show(report, as_json)
