"""The scenarios that load a real server and time it."""

from collections.abc import Callable
from typing import Annotated, Any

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
from barrowdeep.store.errors import StoreError

app = typer.Typer()

_LOADS = {
    "walk": (600, "Bots walk and fight what they bump into, ten times a second."),
    "crowd": (2000, "The same, twice a second."),
    "fight": (400, "Bots cast and shoot at what they see, twice a second."),
    "town": (200, "Bots walk and chat, all in one town."),
    "idle": (5000, "Bots stand in towns and on the overland, and do nothing."),
    "stairs": (200, "Bots walk, beside as many again who each make a new floor every 10 s."),
}


def _report(measure: Callable[[], dict[str, Any]], as_json: bool) -> None:
    from barrowdeep.bench.servers import BenchError
    from barrowdeep.cli.serving import allow_many_sockets

    allow_many_sockets()
    with reported(BenchError, StoreError):
        show(measure(), as_json)


def _add_load(name: str, usual_players: int, description: str) -> None:
    @app.command(name, help=description)
    def command(
        players: PlayersOption = usual_players,
        seconds: SecondsOption = 20,
        database: DatabaseOption = None,
        tls: TlsOption = False,
        as_json: JsonOption = False,
    ) -> None:
        from barrowdeep.bench.load import scenarios
        from barrowdeep.bench.load.stage import Hosting

        hosting = Hosting(database, tls)
        _report(
            lambda: scenarios.run(scenarios.SCENARIOS[name], players, seconds, hosting), as_json
        )


for _name, _load in _LOADS.items():
    _add_load(_name, *_load)


@app.command()
def echo(
    players: PlayersOption = 600, seconds: SecondsOption = 20, as_json: JsonOption = False
) -> None:
    """The cost of the sockets alone, with no game behind them."""
    from barrowdeep.bench.load import scenarios

    _report(lambda: scenarios.echo(players, seconds), as_json)


@app.command()
def rejoin(
    players: PlayersOption = 1000,
    database: DatabaseOption = None,
    tls: TlsOption = False,
    as_json: JsonOption = False,
) -> None:
    """From a restart until every bot is playing again."""
    from barrowdeep.bench.load import lifetime
    from barrowdeep.bench.load.stage import Hosting

    _report(lambda: lifetime.rejoin(players, Hosting(database, tls)), as_json)


@app.command()
def start(
    characters: Annotated[int, typer.Option(min=4, max=10**7, metavar="N")] = 100_000,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """How long a server takes to be ready, on a large world."""
    from barrowdeep.bench.load import lifetime
    from barrowdeep.bench.load.stage import Hosting

    _report(lambda: lifetime.start(characters, Hosting(database)), as_json)


@app.command()
def soak(
    players: PlayersOption = 200,
    seconds: SecondsOption = 1200,
    database: DatabaseOption = None,
    tls: TlsOption = False,
    as_json: JsonOption = False,
) -> None:
    """The server's memory, while bots come and go and change floors."""
    from barrowdeep.bench.load import lifetime
    from barrowdeep.bench.load.stage import Hosting

    _report(lambda: lifetime.soak(players, seconds, Hosting(database, tls)), as_json)


@app.command()
def client(seconds: SecondsOption = 20, as_json: JsonOption = False) -> None:
    """The terminal client, from a key to its paint."""
    from barrowdeep.bench import client

    _report(lambda: client.run(seconds), as_json)
