"""The scenarios that load a real server and time it."""

import typer

from barrowdeep.cli.bench.options import JsonOption, PlayersOption, SecondsOption
from barrowdeep.cli.failures import reported
from barrowdeep.cli.output import show

app = typer.Typer()


def _measure(scenario: str, players: int, seconds: float, as_json: bool) -> None:
    from barrowdeep.bench import load
    from barrowdeep.cli.serving import allow_many_sockets

    allow_many_sockets()
    with reported(load.BenchError):
        show(load.run(load.SCENARIOS[scenario], players, seconds), as_json)


@app.command()
def walk(
    players: PlayersOption = 300, seconds: SecondsOption = 20, as_json: JsonOption = False
) -> None:
    """Bots walk and fight what they bump into, ten times a second."""
    _measure("walk", players, seconds, as_json)


@app.command()
def fight(
    players: PlayersOption = 400, seconds: SecondsOption = 20, as_json: JsonOption = False
) -> None:
    """Bots cast and shoot at what they see, twice a second."""
    _measure("fight", players, seconds, as_json)


@app.command()
def echo(
    players: PlayersOption = 300, seconds: SecondsOption = 20, as_json: JsonOption = False
) -> None:
    """The cost of the sockets alone, with no game behind them."""
    _measure("echo", players, seconds, as_json)


@app.command()
def client(seconds: SecondsOption = 20, as_json: JsonOption = False) -> None:
    """The terminal client, from a key to its paint."""
    from barrowdeep.bench import client, load

    with reported(load.BenchError):
        show(client.run(seconds), as_json)
