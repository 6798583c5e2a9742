"""The options that scenarios share."""

from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
PlayersOption = Annotated[int, typer.Option(min=1, max=20_000, metavar="N", help="How many bots.")]
SecondsOption = Annotated[
    float, typer.Option(min=1, max=3600, metavar="S", help="How long to measure.")
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A PostgreSQL database to make a scratch schema in. The default is a SQLite file.",
    ),
]
TlsOption = Annotated[bool, typer.Option("--tls", help="Connect over TLS.")]
