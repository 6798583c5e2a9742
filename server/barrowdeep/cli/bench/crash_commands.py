"""The scenario that kills a server during play."""

import typer

app = typer.Typer()
