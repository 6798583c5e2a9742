"""Starting and stopping `barrowdeep-server`."""

import signal
import socket

from websockets.frames import CloseCode

from barrowdeep_protocol.commands import Walk
from barrowdeep_protocol.requests import Login
from tests.support.server import LOOPBACK, PASSWORD, ServerProcess, health, query, run_command


def the_one_line(finished):
    assert finished.returncode == 1
    [line] = finished.stderr.splitlines()
    return line


async def test_a_second_server_is_refused_and_sigterm_saves_the_first(process, data):
    process.start(through=["nohup"])
    ann = await process.join("Ann")
    second = run_command("barrowdeep-server", "--data", data, "--port", 0)
    assert "in use by another server" in the_one_line(second)
    process.process.send_signal(signal.SIGHUP)
    assert await health(process.port) == 200 and (data / "admin.sock").exists()

    start = ann.state.at
    await ann.do(Walk("e"))
    assert process.terminate() == 0
    assert query(data, "SELECT x, y FROM characters") == [ann.state.xy(start + 1)]
    assert await ann.close_code() == CloseCode.SERVICE_RESTART
    assert not (data / "admin.sock").exists()


def test_a_port_in_use_is_one_line(data):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        line = the_one_line(run_command("barrowdeep-server", "--data", data, "--port", port))
    assert line == f"Cannot listen on {LOOPBACK} port {port}: Address already in use."


def test_play_without_a_terminal_fails_as_its_client_does(data):
    finished = run_command("barrowdeep-server", "--data", data, "--port", 0, "--play")
    assert "needs a terminal" in the_one_line(finished)


async def test_a_new_world_is_private_and_keeps_no_secret_in_clear(tmp_path):
    server = ServerProcess(tmp_path)
    try:
        server.start(BARROWDEEP_LOG_LEVEL="debug")
        ann = await server.join("Ann")
        await server.resume(ann)
        await server.login("Ann")
        stranger = (await server.connect()).listen()
        await stranger.ask(Login("Ann", PASSWORD + "!"))
        await stranger.ask(Login(PASSWORD, "typed in the wrong field"))
        await stranger.ask(b'{"type": "%s"}' % PASSWORD.encode())
        assert server.terminate() == 0
    finally:
        server.kill()
        for bot in server.bots:
            await bot.close()
    assert "Account Ann registered" in (tmp_path / "server.log").read_text()
    for file in tmp_path.iterdir():
        assert not any(
            secret.encode() in file.read_bytes() for secret in (PASSWORD, ann.welcome.token)
        )
    assert not any((tmp_path / name).stat().st_mode & 0o077 for name in ("world.db", "server.log"))
