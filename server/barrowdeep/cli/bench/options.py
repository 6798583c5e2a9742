"""The options that scenarios share."""

from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
PlayersOption = Annotated[int, typer.Option(min=1, max=5000, metavar="N", help="How many bots.")]
SecondsOption = Annotated[
    float, typer.Option(min=1, max=3600, metavar="S", help="How long to measure.")
]
