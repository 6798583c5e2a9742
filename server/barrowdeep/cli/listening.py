"""Whether the server speaks TLS, and the addresses to join it by."""

import socket
import ssl
from typing import NamedTuple

from barrowdeep.cli.settings import Settings, SettingsError
from barrowdeep.net.limits import is_loopback

OWN_CERTIFICATE = "certificate.pem"
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""By each address that means every interface."""


class JoinUrls(NamedTuple):
    public: str
    local: str
    """For the server's own machine, which may not be able to reach its public name."""


class Listening:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.tls: ssl.SSLContext | None = None
        self._pin = ""
        if settings.tls_certificate or not (is_loopback(settings.host) or settings.behind_proxy):
            self._load_certificate()

    def _load_certificate(self) -> None:
        # Imported late, as most servers never need it.
        from barrowdeep.net.sockets import tls

        settings = self.settings
        certificate = settings.path(settings.tls_certificate or OWN_CERTIFICATE)
        key = settings.path(settings.tls_key) if settings.tls_key else None
        if not settings.tls_certificate:
            tls.make_certificate(certificate)
        try:
            self.tls = tls.server_context(certificate, key)
            self._pin = f"/#sha256={tls.fingerprint(certificate)}"
        except (OSError, ValueError) as failure:
            raise SettingsError(
                f"tls_certificate, tls_key: cannot use {certificate}: {failure}"
                if settings.tls_certificate
                else f"{certificate} is damaged; delete it for a new one, and a new join address."
            ) from None

    def urls(self, port: int) -> JoinUrls:
        settings = self.settings
        local = self._url(_LOOPBACK_FOR.get(settings.host, settings.host), port) + self._pin
        if settings.behind_proxy and settings.public_name:
            return JoinUrls(f"wss://{settings.public_name}", local)
        if not self.tls:
            # A client sends no password in clear to any other name.
            return JoinUrls(local, local)
        own_name = socket.gethostname() if settings.host in _LOOPBACK_FOR else settings.host
        public = self._url(settings.public_name or own_name, port)
        # An authority vouches for the host's certificate, and a pin would break at its renewal.
        return JoinUrls(public if settings.tls_certificate else public + self._pin, local)

    def _url(self, name: str, port: int) -> str:
        return f"{'wss' if self.tls else 'ws'}://{f'[{name}]' if ':' in name else name}:{port}"
