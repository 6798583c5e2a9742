"""The servers played on, latest first, each with a token to log in by. Never a password."""

from contextlib import suppress

import msgspec

from barrowdeep_client import home
from barrowdeep_client.address import Address
from barrowdeep_client.errors import ClientError

FILE = "servers.json"
KEPT_VISITS = 30


class Visit(msgspec.Struct):
    url: str
    """With its fingerprint, so that a token goes only to the certificate that issued it."""
    account: str
    token: str = ""


def visits() -> list[Visit]:
    return home.load(FILE, list[Visit])


def remember(address: Address, account: str, token: str) -> None:
    """An empty token logs the account out."""
    visit = Visit(address.pinned_url, account, token)
    others = [each for each in visits() if (each.url, each.account) != (visit.url, account)]
    home.store(FILE, [visit, *others][:KEPT_VISITS])


def last_visit(address: Address, account: str = "") -> Visit | None:
    for visit in visits():
        if visit.url == address.pinned_url and account.casefold() in ("", visit.account.casefold()):
            return visit
    return None


def with_known_pin(address: Address) -> Address:
    """So that a fingerprint need be given only the first time."""
    if address.fingerprint is None:
        for visit in visits():
            with suppress(ClientError):
                if (known := Address.parse(visit.url)).url == address.url:
                    return known
    return address
