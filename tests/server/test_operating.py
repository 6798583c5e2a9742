"""A real server as its host runs it, with real terminals."""

import json
import logging
import signal
import socket
import urllib.request

from prometheus_client.parser import text_string_to_metric_families

from barrowdeep.cli import logs
from barrowdeep.cli.listening import Listening
from barrowdeep.cli.settings import load_settings
from barrowdeep_client.connection import Connection
from barrowdeep_protocol.commands import Walk
from tests.admin.commands import Admin
from tests.server.test_terminals import BREE_LANDMARK
from tests.server.test_tls import write_certificate
from tests.support.server import DEADLINE, LOOPBACK, PASSWORD, command, query
from tests.support.terminal import CTRL_N, ENTER


def fetch(port, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{LOOPBACK}:{port}{path}") as answer:
        return answer.read().decode()


def answer(terminal, *exchanges):
    for prompt, keys in exchanges:
        terminal.expect(prompt)
        terminal.type(keys)


def test_an_invited_player_s_evening(process, data, open_terminal, capsys, monkeypatch):
    admin = Admin(data, capsys, monkeypatch)
    process.start()
    (data / "server.toml").write_text(
        'registration = "invitation"\nworld_name = "Dell"\nhost = "::1"'
    )
    assert admin.json("reload") == {
        "applied": {"registration": "invitation", "world_name": "Dell"},
        "need_a_restart": ["host"],
        "certificate_read": False,
    }
    (data / "server.toml").write_text("registration = 'open'\nmax_connections = 0")
    assert "max_connections" in admin.refusal("reload")
    assert "<h1>Dell</h1>" in fetch(process.port, "/")
    code = admin.json("invitation create")["code"]
    admin.json("motd set Mind the wights.")

    ann = open_terminal(command("barrowdeep", process.url))
    answer(
        ann,
        ("Log in", "Ann" + ENTER + CTRL_N),
        ("Again", 2 * (PASSWORD + ENTER)),
        ("by invitation", code + ENTER),
        ("Choose a race", ENTER),
        ("Choose a class", ENTER),
        ("Name your", "Ann" + ENTER),
    )
    ann.expect("Mind the wights.")
    admin.json("account kick Ann --reason 'a word with you'")
    answer(
        ann,
        ("The host has disconnected you: a word with you", PASSWORD + ENTER),
        ("Change password", "p"),
        ("Present", PASSWORD + ENTER + 2 * ("something new" + ENTER)),
        ("Your password is changed.", ENTER),
        ("Your characters", "a"),
    )
    ann.expect(BREE_LANDMARK)
    assert query(data, "SELECT count(*) FROM tokens") == [(1,)]

    top = open_terminal(command("barrowdeep-admin", "--data", data, "top"))
    top.until(lambda: top.shows("players 1") and top.shows("bree:0"))
    top.process.send_signal(signal.SIGINT)
    assert top.process.wait(DEADLINE) == 0
    admin.json("shutdown --in 1s --reason 'Back soon.' --yes")
    ann.expect("The server shuts down in 1 second. Back soon.")
    assert process.process.wait(DEADLINE) == 0
    (data / "server.toml").unlink()
    process.start()
    ann.expect("Connected again.")
    assert admin.json("log shutdown")[0]["finished"]

    lines = [json.loads(line) for line in (data / "server.log").read_text().splitlines()]
    [registered] = [line for line in lines if "registered" in line["message"]]
    assert (registered["account"], registered["address"]) == ("Ann", LOOPBACK)
    assert code not in str(lines) and "something new" not in str(lines)


async def test_metrics_and_a_renewed_certificate(process, data, capsys, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    write_certificate(data)
    (data / "server.toml").write_text('tls_certificate = "chain.pem"\ntls_key = "key.pem"\n')
    process.start(BARROWDEEP_METRICS_PORT=str(port), BARROWDEEP_LOG_FORMAT="json")
    process.url = Listening(load_settings(data)).urls(process.port).local
    ann = await process.join("Ann")

    write_certificate(data)
    admin = Admin(data, capsys, monkeypatch)
    assert admin.json("reload")["certificate_read"]
    await (await Connection.open(Listening(load_settings(data)).urls(process.port).local)).close()
    for _ in range(3):
        await ann.do(Walk("e"))
    assert admin.json("top")["busiest"][0]["players"] == ["Ann"]

    families = text_string_to_metric_families(fetch(port, "/metrics"))
    figures = {it.name.removeprefix("barrowdeep_"): it.value for f in families for it in f.samples}
    assert (figures["players"], figures["action_seconds_count"], figures["paused"]) == (1, 3, 0)
    assert figures["action_seconds_bucket"] == 3 and figures["action_seconds_sum"] > 0
    for name in "loop_lag_seconds_count", "checkpoint_seconds_sum", "checkpoint_age_seconds":
        assert figures[name] > 0
    assert '"account": "Ann"' in process.output()


def test_a_flood_of_one_line_is_counted_and_hides_no_other(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(logs, "LINES_A_SECOND", 1e-6)
    outlet = logs.Outlet(load_settings(tmp_path), to_terminal=True)
    outlet.terminal.setFormatter(logs.Text())
    logger = logging.Logger("flooded")
    logger.addHandler(outlet)
    for number in range(1001):
        if number == 1000:
            logger.error("Something else")
            for allowance in outlet._allowances.values():
                allowance.left = 1
        logger.info("From %(address)s", {"address": "a\nb\x1b"})
    outlet.close()
    *flood, other, last = map(json.loads, (tmp_path / "server.log").read_text().splitlines())
    assert (len(flood), other["level"], last["skipped"]) == (100, "error", 900)
    assert capsys.readouterr().err.endswith("INFO From a b (900 like it were left out)\n")
