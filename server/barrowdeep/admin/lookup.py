"""Finding content by what an administrator typed."""

from collections.abc import Mapping
from difflib import get_close_matches

from barrowdeep.admin.control import AdminError
from barrowdeep.content.catalogue import NamedT, find


def named(entries: Mapping[str, NamedT], typed: str, sort: str) -> NamedT:
    if entry := find(entries, typed):
        return entry
    near = get_close_matches(typed.lower().replace(" ", "_"), entries, n=3, cutoff=0.5)
    raise AdminError(
        f"There is no {sort} called {typed!r}" + (f"; try {', '.join(near)}." if near else ".")
    )
