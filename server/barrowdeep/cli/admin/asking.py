"""What the commands about a world share: their arguments, their questions and their output."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.locations import data_directory
from barrowdeep.cli.output import show
from barrowdeep_protocol.text import printable

_SPARE_COLUMNS = (
    *("kind", "known", "artifact", "last_killed", "since", "private", "feeling"),
    *("id", "hp", "finished"),
)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPELLINGS = ("seconds", "secs", "minutes", "mins", "hours", "hrs", "days", "weeks")
_LONGEST_TERM = 100 * 365 * 86_400


def completing(sort: str) -> Callable[[typer.Context, str], list[str]]:
    def complete(context: typer.Context, incomplete: str) -> list[str]:
        # No callback runs for a completion, so there is no target yet.
        data, config = (context.find_root().params.get(name) for name in ("data", "config"))
        target = Target(data_directory(data and Path(data)), config and Path(config), True)
        try:
            return list(target.perform("completions", sort=sort, start=incomplete))
        except (AdminError, OSError):
            return []

    return complete


def named_from(sort: str, metavar: str) -> Any:
    return typer.Argument(metavar=metavar, autocompletion=completing(sort), show_default=False)


def seconds_in(typed: str) -> int:
    """As in 90s, 15m, 12h, 7d or 2 weeks."""
    term = re.fullmatch(r"([0-9]{1,10}(?:\.[0-9]+)?) ?([a-z]*)", typed.strip().lower())
    if term and term[1] == "0":
        return 0
    if term and term[2] and any(word.startswith(term[2]) for word in _SPELLINGS):
        seconds = round(float(term[1]) * _SECONDS[term[2][0]])
        if seconds <= _LONGEST_TERM:
            return seconds
    raise typer.BadParameter("give a time of up to 100 years, as in 90s, 15m, 12h, 7d or 2w")


def _term(typed: str) -> int:
    if not (seconds := seconds_in(typed)):
        raise typer.BadParameter("leave it out for a term with no end")
    return seconds


Account = Annotated[str, named_from("accounts", "ACCOUNT")]
Character = Annotated[str, named_from("characters", "CHARACTER")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", show_default=False, help="Players see it.")]
Term = Annotated[
    int | None,
    typer.Option(
        "--for", metavar="TIME", parser=_term, help="As in 12h or 7d. Without it, for ever."
    ),
]
PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input.")
]


def do(context: typer.Context, operation: str, if_empty: str = "None.", **arguments: Any) -> None:
    target: Target = context.obj
    show(target.perform(operation, **arguments), target.as_json, if_empty, _SPARE_COLUMNS)


def has_terminal() -> bool:
    # Python makes a closed stream None.
    return sys.stdin is not None and sys.stdin.isatty()


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise AdminError("Standard input is closed, so there is nothing to read.")
    return sys.stdin.buffer


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not has_terminal():
        raise AdminError(f"{question} There is no terminal to ask on; use --yes.")
    typer.confirm(printable(question), abort=True, err=True)


def read_password(from_stdin: bool) -> str:
    if from_stdin:
        try:
            return standard_input().readline(4096).decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise AdminError("The password is not UTF-8 text.") from None
    if not has_terminal():
        raise AdminError("There is no terminal to ask for a password on; use --password-stdin.")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
