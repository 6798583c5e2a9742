"""Timing each screen that a player waits for, and the web page, at two sizes of world."""

import asyncio
import secrets
import socket
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

import uvloop

from barrowdeep.admin import control
from barrowdeep.bench import aged_world
from barrowdeep.bench.aged_world import VETERAN
from barrowdeep.bench.load import scenarios
from barrowdeep.bench.load.bots import Walker
from barrowdeep.bench.load.stage import Hosting, Stage, staged
from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.servers import BenchError, Json
from barrowdeep.bench.terminal import Terminal, client_process
from barrowdeep.content.loading import load_content
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.limits import Limits
from barrowdeep.store.database import Database
from barrowdeep.store.engines.home import Progress
from barrowdeep.world.artifacts import Tenure
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.requests import Request, Say
from barrowdeep_protocol.social import OpenTrade, SetOffer

SIZE = (120, 40)
_MESSAGES = 100
"""At the usual size."""

Step = tuple[str, str, str]
"""What is timed, if anything; a key; and words that show only once the screen is complete."""
_BACK: Step = ("", "\x1b", "")
_DOWN, _UP = "\x1b[B", "\x1b[A"

# fmt: off
_LOBBY: list[Step] = [
    ("solo leaderboard", "s", "best ever"), _BACK,
    ("races", "n", "step 1"), ("classes", "a", "step 2"), _BACK, _BACK,
    ("whom to watch", "w", "allows watchers"), _BACK,
    ("entering a town", "a", "Your locker"), _BACK,
    ("", "Q", "Leave?"), ("character list", "c", "Your characters"),
]
_TOWN: list[Step] = [
    ("locker", "\r", "Take out"), _BACK,
    ("pack", "i", "Inventory"), ("", "\x1b[F", ""), ("item details", "?", "Weight"), _BACK, _BACK,
    ("spells", "m", "Cast which"), _BACK,
    ("character sheet", "C", "Armour"), _BACK,
    ("character dump", "}", "Mode"), _BACK,
    ("messages", "P", "Messages"), ("messages, scrolled", _UP, "Bot"), _BACK,
    ("who", "W", "Online"), ("who, scrolled", _DOWN, "Bot"), _BACK,
    ("party", "Y", "led by"), _BACK,
    ("ladder", "^", "The ladder"), _BACK,
    ("rankings", "H", "Nobody has"), _BACK,
    ("monsters", "M", "slain"), ("monsters, scrolled", _DOWN, ">"),
    ("monster lore", "\r", "Killed"), _BACK, _BACK,
    ("uniques", "U", "Uniques"), _BACK,
    ("artifacts", "A", "held by"), ("artifact story", "\r", "Its story"), _BACK, _BACK,
    ("dungeon list", "L", "Depths"), _BACK,
    ("world map", "O", "World map"), ("world map, zoomed", "z", "move"),
    ("world map, panned", _DOWN, ""), _BACK,
    ("help", "?", "Keys"), _BACK,
    ("palette", "\\", "Do what"), ("palette, typing", "h", "Heal"), _BACK,
]
_TRADE: list[Step] = [("", "o", "Offer what"), ("trade", "\x1b", "Trade with")]
_SHOP: list[Step] = [("shop", "\r", "prices are"), _BACK]
_DUNGEON: list[Step] = [
    ("floor overview", "Z", "This floor"), _BACK,
    ("look", "x", "Looking"), _BACK,
    ("go to", "/", "Walk to where"), _BACK,
    ("players", "K", "level"), ("players, scrolled", _DOWN, ">"), _BACK,
    ("pile", "g", "Pick up what"), _BACK,
]
_LEAVE: list[Step] = [("", "Q", "Leave?"), ("", "c", "Your characters")]
# fmt: on


class _Visit:
    """It runs in a thread, while the event loop keeps the bots connected."""

    def __init__(self, stage: Stage, bots: Sequence[Walker], repeats: int) -> None:
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self._stage, self._bots, self._repeats = stage, bots, repeats
        self._loop = asyncio.get_running_loop()

    def tour(self, terminal: Terminal, messages: int) -> None:
        def go(steps: list[Step], repeats: int = self._repeats) -> None:
            for name, key, sign in steps * repeats:
                self.times[name].append(terminal.press(key, sign))

        terminal.press("", "Your characters")
        go(_LOBBY)
        go([("", "a", "Your locker"), _BACK], 1)
        for bot in self._bots[:messages]:
            self._send(bot, Say("A line of an ordinary length, from far away.", "private", VETERAN))
        terminal.drain(messages / 1000)
        go(_TOWN)
        partner = self._bots[0]
        self._send(partner, OpenTrade(VETERAN))
        go([("", "", "asks to trade"), ("", "J", "Trade with")], 1)
        self._send(partner, SetOffer([(it.id, it.count) for it in partner.state.pack]))
        terminal.press("", "offer changed")
        go(_TRADE)
        go([_BACK, *_LEAVE, ("", "b", "prices are"), _BACK], 1)
        go(_SHOP)
        go([*_LEAVE, ("", "c", "Depth")], 1)
        go(_DUNGEON)

    def browse(self, port: int, metrics_port: int) -> None:
        for _ in range(self._repeats):
            # The page is kept for a while, but not past a reload.
            if link := control.connect(self._stage.data):
                control.ask(link, "reload")
            self._fetch("web page", port, "/")
            self._fetch("web page, cached", port, "/")
            self._fetch("metrics", metrics_port, "/metrics")

    def _fetch(self, name: str, port: int, path: str) -> None:
        began = perf_counter()
        with closing(HTTPConnection(LOOPBACK, port, timeout=30)) as link:
            link.request("GET", path)
            if not ((response := link.getresponse()).status == 200 and response.read()):
                raise BenchError(f"{path} was answered with {response.status}.")
        self.times[name].append(perf_counter() - began)

    def _send(self, bot: Walker, request: Request) -> None:
        self._loop.call_soon_threadsafe(bot.wire.send, encode(request))


def measure(times: float, repeats: int, hosting: Hosting) -> dict[str, float]:
    """The median milliseconds of each, in a world of so many times the usual size."""
    password, players = secrets.token_urlsafe(), int(aged_world.PLAYERS * times)

    async def prepare(database: Database) -> None:
        keeper = Keeper(database, load_content(stage.data / "content"), Tenure(), Limits())
        await aged_world.age(keeper, times, password)

    async def visit(port: int) -> _Visit:
        bots = [Walker(seed, *seat) for seed, seat in enumerate(stage.seats)]
        await scenarios.join(bots, port)
        visit = _Visit(stage, bots, repeats)
        with client_process(stage.data, port, SIZE, password, "--account", VETERAN) as terminal:
            await asyncio.to_thread(visit.tour, terminal, int(_MESSAGES * times))
        await asyncio.to_thread(visit.browse, port, metrics_port)
        return visit

    with staged(scenarios.SCENARIOS["idle"].arena, players, hosting) as stage:
        with closing(Database(stage.address, data=stage.data)) as database:
            uvloop.run(prepare(database))
        with socket.create_server((LOOPBACK, 0)) as spare:
            metrics_port = spare.getsockname()[1]
        (stage.data / "server.toml").write_text(f"metrics_port = {metrics_port}", encoding="utf-8")
        with stage.serving() as (_, port):
            taken = uvloop.run(visit(port)).times
        if errors := stage.logged_errors():
            raise BenchError(f"The server {errors[0]}")
    return {name: round(1000 * median(seconds), 1) for name, seconds in taken.items() if name}


def run(repeats: int, hosting: Hosting, progress: Progress) -> Json:
    progress("Worlds", 0, 2)
    usual = measure(1, repeats, hosting)
    progress("Worlds", 1, 2)
    large = measure(aged_world.LARGEST, repeats, hosting)
    return {
        "slowest_usual_ms": max(usual.values()),
        "slowest_tenfold_ms": max(large.values()),
        "screens": [{"screen": it, "usual_ms": usual[it], "tenfold_ms": large[it]} for it in usual],
    }
