"""A go-between for a test's own PostgreSQL, which can lose the answer to a commit."""

import socket
import threading
from contextlib import suppress
from urllib.parse import quote

_SOCKET = ".s.PGSQL.5432"


class Relay:
    def __init__(self, postgresql):
        self._postgresql = postgresql
        self._directory = postgresql.directory / "relay"
        self._directory.mkdir()
        self._listener = socket.create_server(str(self._directory / _SOCKET), family=socket.AF_UNIX)
        self._sockets = []
        self.loses_next_commit = False
        threading.Thread(target=self._accept, daemon=True).start()

    def url(self, direct):
        real, own = (
            quote(str(it), safe="") for it in (self._postgresql.directory, self._directory)
        )
        return direct.replace(real, own)

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                server = socket.socket(socket.AF_UNIX)
                server.connect(str(self._postgresql.directory / _SOCKET))
                self._sockets += client, server
                for ends in ((client, server, False), (server, client, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink, is_answer):
        with suppress(OSError):
            while data := source.recv(2**16):
                if is_answer and self.loses_next_commit and b"COMMIT\0" in data:
                    self.loses_next_commit = False
                    # Only the client's end: PostgreSQL thinks the session lives, with its lock.
                    sink.shutdown(socket.SHUT_RDWR)
                    return
                sink.sendall(data)

    def close(self):
        for each in (self._listener, *self._sockets):
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)
        (self._directory / _SOCKET).unlink()
        self._directory.rmdir()
