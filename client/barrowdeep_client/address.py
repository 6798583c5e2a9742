"""Where a server is, and whether it is safe to send a password there."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from barrowdeep_client.errors import ClientError
from barrowdeep_protocol import DEFAULT_PORT
from barrowdeep_protocol.text import printable

DEFAULT_URL = f"ws://127.0.0.1:{DEFAULT_PORT}"
_PIN = re.compile(r"sha256=([0-9a-fA-F]{64})")


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    secure: bool
    path: str = "/"
    fingerprint: bytes | None = None
    """The SHA-256 of the one certificate to accept, in place of an authority's word."""

    @classmethod
    def parse(cls, url: str) -> "Address":
        """Read `host`, `host:port` or a ws:// or wss:// URL."""
        url = url.strip()
        not_an_address = ClientError(
            f'"{printable(url)}" is not a server address such as wss://example.org:{DEFAULT_PORT}.'
        )
        try:
            parts = urlsplit(url if "://" in url else f"//{url}")
            host = (parts.hostname or "").encode("idna").decode()
            port = parts.port
        except ValueError:
            raise not_an_address from None
        if parts.scheme not in ("", "ws", "wss") or not re.fullmatch(r"[\w.:%-]+", host):
            raise not_an_address
        if "@" in parts.netloc:
            raise ClientError("A server address cannot hold a name or password.")

        pin = _PIN.fullmatch(parts.fragment)
        if parts.fragment and not pin:
            raise ClientError("After # the address must have sha256= and 64 hexadecimal digits.")
        secure = parts.scheme == "wss" if parts.scheme else bool(pin) or not _is_loopback(host)
        if not secure and not _is_loopback(host):
            raise ClientError(
                f"ws:// would send your password to {host} unencrypted, so use wss:// instead."
            )
        if pin and not secure:
            raise ClientError("A certificate fingerprint needs a wss:// address.")
        if port is None:
            # A full URL means what it does everywhere else, as behind a reverse proxy.
            port = {"ws": 80, "wss": 443}.get(parts.scheme, DEFAULT_PORT)
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        return cls(host, port, secure, path, bytes.fromhex(pin[1]) if pin else None)

    @property
    def url(self) -> str:
        """Without the fingerprint, which is for the client alone."""
        return f"{'wss' if self.secure else 'ws'}://{self}{self.path}"

    @property
    def pinned_url(self) -> str:
        return self.url + (f"#sha256={self.fingerprint.hex()}" if self.fingerprint else "")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
