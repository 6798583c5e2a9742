"""Limits on every value in an entry, whatever its field: those beyond would hang or break play."""

from collections.abc import Iterator
from datetime import date, time

_DEEPEST = 16
_LARGEST = 10**9


def wild_values(written: object, field: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each field of a table from a file that no record should be built from, and why."""
    if depth > _DEEPEST:
        yield field.partition(".")[0], "is nested too deeply"
    elif isinstance(written, dict):
        for name, inner in written.items():
            if not name.isprintable():
                yield field, f"{name!r} has a control character"
            yield from wild_values(inner, f"{field}.{name}" if field else name, depth + 1)
    elif isinstance(written, list):
        for index, inner in enumerate(written):
            yield from wild_values(inner, f"{field}[{index}]", depth + 1)
    elif isinstance(written, str):
        text = written.replace("\n", "") if field in ("map", "description") else written
        if not text.isprintable():
            yield field, f"may not contain {next(c for c in text if not c.isprintable())!r}"
    elif isinstance(written, date | time):
        yield field, "is a date or time; put text in quotes"
    elif isinstance(written, int | float) and not abs(written) <= _LARGEST:
        yield field, f"must be a number within {_LARGEST:,} of zero"
