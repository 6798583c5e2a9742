"""The web page on the game port."""

import asyncio
import gzip
import os
import re
import shutil

import pytest

from barrowdeep.web import page
from barrowdeep.web.page import WebPage
from tests.server.company import send_below
from tests.server.test_interventions import kill_the_boss
from tests.support.server import DEADLINE, LOOPBACK, exchange

MARKUP = "<img src=x><script>document.title = 'taken'</script>"


@pytest.fixture
async def site(server):
    server.gate.page = WebPage(server.keeper, "Hollow & Hill", "wss://game.example:1/#sha256=ab")
    return server


async def get(server, target="GET /", more="", host=LOOPBACK):
    request = f"{target} HTTP/1.1\r\nHost: {host}:{server.port}\r\n{more}\r\n"
    head, _, body = (await exchange(server.port, request.encode())).partition(b"\r\n\r\n")
    return int(head.split()[1]), body


async def test_a_browser_shows_the_world_and_runs_nothing_of_anyone_s(site, tmp_path):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    await site.join("Ann O'Dale")
    await site.join("Solo", "undervault")
    send_below(site, "Ann O'Dale")
    kill_the_boss(site, "Ann O'Dale")
    await site.admin("artifact_grant", artifact="sting", character="Ann O'Dale")
    await site.admin("character_level", character="Ann O'Dale", level=9)
    await site.admin("motd_set", words=MARKUP)
    browser = await asyncio.create_subprocess_exec(
        chromium,
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
        f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
        *["--no-sandbox"] * (os.geteuid() == 0),
        *(f"--user-data-dir={tmp_path / 'profile'}", "--enable-logging=stderr", "--dump-dom"),
        f"http://{LOOPBACK}:{site.port}/",
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    dom, console = map(bytes.decode, await asyncio.wait_for(browser.communicate(), DEADLINE))
    parts = dict(re.findall(r'<section id="(\w+)">(.*?)</section>', dom, re.DOTALL))

    assert "<title>Hollow &amp; Hill</title>" in dom
    assert "barrowdeep 'wss://game.example:1/#sha256=ab'" in parts["join"]
    assert all("<b>Ann O'Dale</b>" in parts[it] for it in ("playing", "ladder", "bosses"))
    assert "Wight-King" in parts["bosses"] and "<b>Solo</b>" in parts["solo"]
    assert "Found by Ann O'Dale in" in parts["artifacts"]
    # The boss's prize lies unfound, and so is nobody's news.
    assert parts["artifacts"].count("<article>") == 1
    assert "&lt;script&gt;" in parts["motd"] and "<script" not in dom and "<img" not in dom
    assert "Content Security Policy" not in console, "it asked for something from elsewhere"


async def test_a_crowd_costs_one_reading_and_a_pause_leaves_the_last_page_up(site, monkeypatch):
    gather, readings = page.gather_facts, []
    monkeypatch.setattr(page, "gather_facts", lambda keeper: readings.append(1) or gather(keeper))
    monkeypatch.setattr(page, "_PATIENCE_SECONDS", DEADLINE)
    monkeypatch.setattr(page, "FRESH_SECONDS", DEADLINE)
    answers = await asyncio.gather(*(get(site) for _ in range(20)))
    [(status, body)] = set(answers)
    assert (status, readings) == (200, [1]) and b"Nobody, just now" in body
    assert gzip.decompress((await get(site, more="Accept-Encoding: br, gzip\r\n"))[1]) == body

    await site.join("Ann")
    monkeypatch.setattr(page, "FRESH_SECONDS", 0)
    assert b"<b>Ann</b>" in (await get(site))[1]
    monkeypatch.setattr(page, "_PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(page, "gather_facts", lambda keeper: asyncio.Future())
    assert b"<b>Ann</b>" in (await get(site))[1]


async def test_there_is_one_page_to_be_read_by_its_own_name(site):
    assert await get(site, "HEAD /?x=1") == (200, b"")
    assert (await get(site, "GET /../world.db"))[0] == 404
    assert (await get(site, "DELETE /"))[0] == 405
    assert (await get(site, host="other.example"))[0] == 403
