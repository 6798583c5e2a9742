"""How every command reports a failure: one line on standard error, and a non-zero exit."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from barrowdeep_protocol.text import printable


def fail(text: str, status: int = 1) -> NoReturn:
    print(printable(" ".join(text.splitlines())), file=sys.stderr)
    raise SystemExit(status)


@contextmanager
def reported(*expected: type[Exception]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        fail(f"{failure.filename}: {failure.strerror}" if failure.filename else str(failure))
    except expected as failure:
        fail(str(failure))


def run(app: typer.Typer, name: str, arguments: list[str] | None = None) -> None:
    """Typer itself would draw a mistake in the arguments as a box of several lines."""
    try:
        raise SystemExit(app(arguments, prog_name=name, standalone_mode=False))
    except typer.Abort:
        raise SystemExit(130) from None
    except Exception as mistake:
        if not hasattr(mistake, "format_message"):
            raise
        # A database's URL in the wrong place would be quoted with its password.
        text = re.sub(r"://[^\s)']+", "://...", mistake.format_message())
        fail(f"{text.rstrip('.')}; see --help.", 2)
