"""Printing a result: as JSON, or as tables for people."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.cli.tables import Column

_MOST_LISTED = 8


def _plain(value: Any) -> str:
    match value:
        case str():
            return printable(value) or "-"
        case None | []:
            return "-"
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value)
        case float():
            return f"{value:.2f}".rstrip("0").rstrip(".")
        case list():
            return ", ".join(map(_plain, value[:_MOST_LISTED])) + ", ..." * (
                len(value) > _MOST_LISTED
            )
        case dict():
            return ", ".join(f"{key} {_plain(inner)}" for key, inner in value.items()) or "-"
    return printable(str(value))


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _columns(rows: list[dict[str, Any]]) -> list["Column"]:
    from barrowdeep.cli.tables import Column

    values = {key: [row[key] for row in rows] for key in rows[0]}
    return [
        Column(key, list(map(_plain, cells)), not {int, float}.isdisjoint(map(type, cells)))
        for key, cells in values.items()
    ]


def show(result: Any, as_json: bool, if_empty: str = "None.", spare: Sequence[str] = ()) -> None:
    """`spare` columns are left out, first to last, of a table too wide for the terminal."""
    if as_json:
        print(json.dumps(result))
        return
    if not result:
        print(if_empty)
        return
    # Late, since scripts never need Rich.
    from barrowdeep.cli.tables import print_fields, print_table

    if _is_rows(result):
        print_table(_columns(result), spare)
        return
    print_fields({key: _plain(value) for key, value in result.items() if not _is_rows(value)})
    tables = {key: rows for key, rows in result.items() if _is_rows(rows)}
    for key, rows in tables.items():
        print(f"\n{key}:" if len(tables) > 1 else "")
        print_table(_columns(rows), spare)
