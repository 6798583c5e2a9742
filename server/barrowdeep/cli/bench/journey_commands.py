"""The scenarios in which a bot plays the game fairly."""

import typer

app = typer.Typer()
