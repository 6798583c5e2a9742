"""Where a world is kept. Light enough for the settings to import."""

import re
from pathlib import Path

Address = Path | str
"""A SQLite file, or a PostgreSQL URL. The URL may hold a password: print `shown(address)`."""

SQLITE = "sqlite:///"

_SCHEME = re.compile(r"postgres(ql)?(\+psycopg)?://", re.IGNORECASE)
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::\d{1,5})?"
# Stricter than libpq, which would take part of a password with a bare @ or / for the host or the
# port, and then quote it in its complaint.
_POSTGRESQL = re.compile(
    rf"(?:(?P<user>[^:@/?]*)(?::[^@/?]*)?@)?(?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?]*)?)(?:\?[^@]*)?"
)
MALFORMED = (
    "expected postgresql://USER:PASSWORD@HOST:PORT/NAME, with any @ / ? % or space "
    "in the password written as %40 %2F %3F %25 or %20"
)


def parse_address(url: str) -> Address:
    """A file's path may still be relative. The text of the ValueError never quotes the URL."""
    if scheme := _SCHEME.match(url):
        if not _POSTGRESQL.fullmatch(rest := url[scheme.end() :]):
            raise ValueError(MALFORMED)
        return f"postgresql://{rest}"
    file = url[len(SQLITE) :]
    if not url.lower().startswith(SQLITE) or file in ("", ":memory:"):
        raise ValueError(f"expected {SQLITE}FILE or postgresql://USER:PASSWORD@HOST/NAME")
    return Path(file)


def shown(address: Address) -> str:
    """Without the password, or the parameters, where one can also be."""
    if isinstance(address, Path):
        return str(address)
    parts = _POSTGRESQL.fullmatch(address.partition("://")[2])
    user, place = parts.group("user", "place") if parts else ("", "")
    return f"postgresql://{user}@{place}" if user else f"postgresql://{place}"
