"""Backing a world up, restoring it, and moving it between databases."""

import typer

app = typer.Typer()
