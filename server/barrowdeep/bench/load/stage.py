"""A scratch world full of bots' characters, and the real server to run it."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from barrowdeep.admin import control
from barrowdeep.bench.load.arena import Arena, build
from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.scratch_database import as_setting, scratch_database
from barrowdeep.bench.servers import BenchError, Json, server_process
from barrowdeep.store.engines.address import Address


@dataclass(frozen=True)
class Hosting:
    database: str | None = None
    """A PostgreSQL URL."""
    tls: bool = False


@dataclass
class Stage:
    data: Path
    address: Address
    seats: list[tuple[str, str]]
    """Each bot's token and character."""
    tls: ssl.SSLContext | None

    @contextmanager
    def serving(self) -> Iterator[tuple[psutil.Process, int]]:
        settings = as_setting(self.address) | {"BARROWDEEP_MAX_CONNECTIONS": "20000"}
        if self.tls:
            settings["BARROWDEEP_TLS_CERTIFICATE"] = _CERTIFICATE
        options = ("--data", str(self.data), "--host", LOOPBACK, "--port", "0")
        with server_process(self.data, "barrowdeep.cli.server", *options, **settings) as running:
            yield running

    def status(self) -> Json:
        if not (link := control.connect(self.data)):
            raise BenchError("The server stopped during the run.")
        status: Json = control.ask(link, "status")
        return status

    def logged_errors(self) -> list[str]:
        log = (self.data / "stderr").read_text(encoding="utf-8").splitlines()
        return [f"logged: {line.partition(' ERROR ')[2][:80]}" for line in log if " ERROR " in line]


_CERTIFICATE = "bench.pem"


@contextmanager
def staged(arena: Arena, players: int, hosting: Hosting) -> Iterator[Stage]:
    with (
        TemporaryDirectory(prefix="barrowdeep-bench-") as scratch,
        scratch_database(data := Path(scratch), hosting.database) as address,
    ):
        seats = build(arena, data, players, address)
        yield Stage(data, address, seats, _certify(data / _CERTIFICATE) if hosting.tls else None)


def _certify(path: Path) -> ssl.SSLContext:
    """Makes the server a certificate, and returns what the bots connect with."""
    from barrowdeep.net.sockets import tls

    tls.make_certificate(path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
