"""The admin socket's address and its client. A request and its answer are one JSON line each."""

import contextlib
import getpass
import json
import os
import socket
from pathlib import Path
from typing import Any

from barrowdeep_protocol.text import printable

SOCKET_NAME = "admin.sock"
LONGEST_REQUEST = 2**16
"""In bytes; it is what asyncio allows a line."""
_ANSWER_SECONDS = 120


class AdminError(Exception):
    """The text is one sentence for the administrator."""


def administrator() -> str:
    """Whom the admin log names for what this process asks."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        # In a container, a user may have no name.
        user = f"uid {os.getuid()}"
    person = os.environ.get("SUDO_USER", user)
    return printable(user if person == user else f"{person} as {user}")


def listen(data: Path) -> socket.socket:
    """Only for the holder of the world's lock, since it replaces any socket left by a crash."""
    listener = socket.socket(socket.AF_UNIX)
    (data / SOCKET_NAME).unlink(missing_ok=True)
    # By a relative name, as a socket's path may be only about 100 bytes long.
    with contextlib.chdir(data):
        listener.bind(SOCKET_NAME)
    (data / SOCKET_NAME).chmod(0o600)
    listener.listen()
    return listener


def connect(data: Path) -> socket.socket | None:
    """None if no server is listening."""
    link = socket.socket(socket.AF_UNIX)
    link.settimeout(_ANSWER_SECONDS)
    try:
        with contextlib.chdir(data):
            link.connect(SOCKET_NAME)
    except (FileNotFoundError, ConnectionRefusedError):
        link.close()
        return None
    except OSError:
        link.close()
        raise
    return link


def ask(link: socket.socket, operation: str, **arguments: object) -> Any:
    asked = {"operation": operation, "arguments": arguments, "administrator": administrator()}
    request = json.dumps(asked).encode() + b"\n"
    if len(request) > LONGEST_REQUEST:
        link.close()
        raise AdminError("That is too long.")
    try:
        with link, link.makefile("rb") as stream:
            link.sendall(request)
            line = stream.readline()
    except (ConnectionError, TimeoutError):
        line = b""
    if not line.endswith(b"\n"):
        raise AdminError("The server did not answer; check whether the change was made.")
    answer = json.loads(line)
    if "error" in answer:
        raise AdminError(answer["error"])
    return answer["result"]
