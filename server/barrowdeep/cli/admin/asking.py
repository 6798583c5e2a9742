"""Asking before something is destroyed."""

import sys

import typer

from barrowdeep.admin.control import AdminError
from barrowdeep_protocol.text import printable


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise AdminError(f"{question} There is no terminal to ask on; use --yes.")
    typer.confirm(printable(question), abort=True, err=True)
