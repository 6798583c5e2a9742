"""Files and HTTP requests with bytes cut, repeated or put in: each is taken or cleanly refused."""

import asyncio
from random import Random

from barrowdeep.cli.settings import Settings, SettingsError, load_settings
from barrowdeep.content.loading import ContentError, load_content
from barrowdeep.net import limits
from barrowdeep.web.page import WebPage
from tests.server.test_gate import KEY, UPGRADE
from tests.support.server import TINY_WORLD, exchange

SCRAPS = [
    *(b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"\x1b[2J", b"\\ud800", b"\\u001b"),
    *(b"[", b"]", b"{", b'"', b"=", b".", b":", b",", b"%", b"/", b"-", b"nan", b"1979-05-27"),
    *(b"[" * 2000, b"{a=" * 2000, b"9" * 5000),
]


def damaged(whole, count, seed=0):
    rng = Random(seed)
    for _ in range(count):
        start, other = rng.randrange(len(whole)), rng.randrange(len(whole))
        scrap = rng.choice([rng.choice(SCRAPS), rng.randbytes(2), whole[other : other + 9], b""])
        yield whole[:start] + scrap + whole[start + rng.randrange(6) :]


def test_settings(tmp_path, count=200):
    lines = [
        f"{name} = {str(value).lower() if isinstance(value, int | float) else repr(value)}"
        for name, field in Settings.model_fields.items()
        for value in [field.default]
    ]
    (file := tmp_path / "server.toml").write_text("\n".join(lines))
    assert load_settings(tmp_path).port
    for text in damaged(file.read_bytes(), count):
        file.write_bytes(text)
        try:
            load_settings(tmp_path)
        except SettingsError as refusal:
            assert str(refusal).startswith(str(file))


def test_content(tmp_path, count=15):
    for text in damaged(TINY_WORLD.encode(), count):
        (tmp_path / "mine.toml").write_bytes(text)
        try:
            load_content(tmp_path)
        except ContentError as refusal:
            assert all(".toml: " in problem for problem in refusal.problems)


async def test_requests(start_server, monkeypatch, count=100):
    """The fixtures fail it for any exception that is logged, or that reaches the loop."""
    server = await start_server(behind_proxy=True)
    server.gate.page = WebPage(server.keeper, "Fuzzed", server.url)
    await server.admin("address_ban", address="2001:db8::/32", reason="", seconds=None)
    honest = await server.join("Honest")
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.2)
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0.2)
    claims = b"X-Forwarded-For: 192.0.2.1, [2001:db9::1]:5\r\nOrigin: http://x\r\n"
    page = b"GET /?a HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n" + claims + b"\r\n"
    sent = [*damaged(page, count), *damaged(UPGRADE + claims + KEY, count)]
    for start in range(0, len(sent), 100):
        batch = (exchange(server.port, each) for each in sent[start : start + 100])
        for answer in await asyncio.gather(*batch):
            assert not answer.startswith(b"HTTP/1.1 500")
    assert await honest.is_served()
