"""The `barrowdeep` command as a process: its sentences, and the terminal it leaves behind."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

import pytest

from tests.client.scripted_server import PASSWORD, scripted_server, until

termios = pytest.importorskip("termios")


async def start(*arguments: str, password: str, **streams: Any) -> asyncio.subprocess.Process:
    program = "from barrowdeep_client.cli import main; main()"
    environment = os.environ | {"BARROWDEEP_PASSWORD": password, "TERM": "xterm-256color"}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, *arguments, env=environment, **streams
    )


async def complaint(*arguments: str, password: str = PASSWORD) -> str:
    streams = {"stdin": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.PIPE}
    process = await start(*arguments, password=password, **streams)
    _, errors = await process.communicate()
    assert process.returncode == 1
    return errors.decode()


async def test_an_unreachable_server() -> None:
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{not_listening.getsockname()[1]}"
        assert await complaint(where) == f"Cannot reach a server at {where}.\n"


async def test_a_wrong_password_or_character() -> None:
    async with scripted_server() as server:
        said = await complaint(server.url, "--account", "ann", password="friend")
        assert said == "Wrong account name or password.\n"
        said = await complaint(server.url, "--account", "ann", "--character", "Sam")
        assert said == "This account has no character named Sam.\n"


async def test_another_protocol_version() -> None:
    async with scripted_server(process_request=lambda link, _: link.respond(426, "")) as server:
        said = await complaint(server.url)
    assert "another version of the protocol" in said and said.count("\n") == 1


@pytest.mark.parametrize("ending", ["ctrl+c", "SIGTERM", "SIGHUP"])
async def test_the_terminal_is_restored(ending: str) -> None:
    outside, inside = os.openpty()
    os.set_blocking(outside, False)
    before = termios.tcgetattr(inside)
    output = bytearray()

    def shown(what: bytes) -> bool:
        with suppress(BlockingIOError):
            while True:
                output.extend(os.read(outside, 65536))
        return what in output

    async with scripted_server() as server:
        arguments = server.url, "--account", "ann", "--character", "frodo"
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
        process = await start(*arguments, password=PASSWORD, start_new_session=True, **streams)
        try:
            await until(lambda: shown(b"Cutpurse"))
            assert termios.tcgetattr(inside) != before
            # As after `kill -STOP`, and as a hang-up brings with it.
            process.send_signal(signal.SIGCONT)
            if ending == "ctrl+c":
                os.write(outside, b"\x03")
            else:
                process.send_signal(getattr(signal, ending))
            await until(lambda: shown(b"\x1b[?1049l") and process.returncode is not None)
            assert termios.tcgetattr(inside) == before
            assert shown(b"\x1b[?25h") and not shown(b"Traceback")
        finally:
            if process.returncode is None:
                process.kill()
            os.close(outside)
            os.close(inside)
