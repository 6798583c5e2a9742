"""Printing a result: as JSON, or as tables for people."""

import json
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from barrowdeep_protocol.text import printable

# Laying out a table takes about a millisecond a row; past this many, plain lines are printed.
_MOST_TABLE_ROWS = 1000
_MOST_LISTED = 8


def _plain(value: Any) -> str:
    match value:
        case None | [] | "":
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.2f}".rstrip("0").rstrip(".")
        case list():
            return ", ".join(map(_plain, value[:_MOST_LISTED])) + ", ..." * (
                len(value) > _MOST_LISTED
            )
        case dict():
            return ", ".join(f"{key} {_plain(inner)}" for key, inner in value.items())
    return printable(str(value))


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _print_rows(console: Console, rows: list[dict[str, Any]]) -> None:
    if len(rows) > _MOST_TABLE_ROWS:
        lines = ["\t".join(rows[0]), *("\t".join(map(_plain, row.values())) for row in rows)]
        print("\n".join(lines))
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for key, value in rows[0].items():
        numeric = isinstance(value, int | float) and not isinstance(value, bool)
        table.add_column(
            key.replace("_", " "),
            justify="right" if numeric else "left",
            overflow="fold",
            no_wrap=key == "id",
        )
    for row in rows:
        table.add_row(*(Text(_plain(value)) for value in row.values()))
    console.print(table)


def show(result: Any, as_json: bool, if_empty: str = "None.") -> None:
    if as_json:
        print(json.dumps(result))
        return
    console = Console()
    if not console.is_terminal:
        # Whoever pipes a table wants one line a row.
        console.width = 400
    if _is_rows(result):
        _print_rows(console, result)
    elif not result:
        print(if_empty)
    else:
        fields = Table.grid(padding=(0, 2))
        for key, value in result.items():
            if not _is_rows(value):
                fields.add_row(Text(key.replace("_", " "), "bold"), Text(_plain(value)))
        console.print(fields)
        for rows in filter(_is_rows, result.values()):
            console.print()
            _print_rows(console, rows)
