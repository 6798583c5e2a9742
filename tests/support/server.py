"""Real servers on loopback, in this process or in their own, and bots that play on them."""

import asyncio
import os
import re
import shlex
import sqlite3
import subprocess
import sys
import time
from collections import deque
from contextlib import closing, contextmanager
from pathlib import Path

from barrowdeep.admin.operations import perform
from barrowdeep.admin.running import Countdown, Running
from barrowdeep.net.chores import start_chores
from barrowdeep.net.host import Host
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.limits import Limits
from barrowdeep.net.sockets.gate import Gate
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.store.database import Database
from barrowdeep.world.artifacts import Tenure
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import TakeStairs, Wait, Walk
from barrowdeep_protocol.common import STEPS
from barrowdeep_protocol.replies import Error

LOOPBACK = "127.0.0.1"
PASSWORD = "correct horse battery"
DEADLINE = 60
"""Only a failing test waits this long."""

# One small floor, empty but for a boss who does nothing, and always drops his artifact.
TINY_WORLD = """
[tuning]
turn_seconds = 0.05
# The usual number would be 3 s of these turns, which a slow terminal can take over one key.
party_active_turns = 2000
boss_artifact_one_in = 1
fountain_percent = 0
unique_percent = 0

[dungeon.barrow_downs]
last_depth = 1
width = 22
height = 22
builders = { cave = 1 }
patches = {}
monsters = 0
items = 0
gold = 0
traps = 0
wanderer_turns = 0

[monster.wight_king]
hp = 1
ac = 0
exp = 1
traits = ["never_moves"]
blows = []
abilities = []
drops = { count = 0 }
"""


def write_tiny_world(data):
    (data / "content").mkdir(parents=True, exist_ok=True)
    (data / "content" / "tiny.toml").write_text(TINY_WORLD)
    return data / "content"


async def until(condition):
    deadline = time.monotonic() + DEADLINE
    while not (result := condition()):
        assert time.monotonic() < deadline, "what the test waited for never happened"
        await asyncio.sleep(0.005)
    return result


def query(data, sql, *parameters):
    """What has been committed, as another program would read it."""
    with closing(sqlite3.connect(data / "world.db", timeout=DEADLINE)) as database, database:
        return database.execute(sql, parameters).fetchall()


@contextmanager
def locked(data):
    """Another program holds the database's write lock."""
    with closing(sqlite3.connect(data / "world.db", timeout=DEADLINE)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


async def exchange(port, sent):
    """All that the server answers to some bytes, until it hangs up."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    try:
        writer.write(sent)
        return await asyncio.wait_for(reader.read(), DEADLINE)
    except ConnectionResetError:
        return b""
    finally:
        writer.close()


async def health(port):
    return int((await exchange(port, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")).split()[1])


class Bot:
    """A client that keeps all it hears."""

    def __init__(self, connection):
        self.connection = connection
        self.socket = connection._websocket
        self.state = GameState()
        self.heard = []
        self.on_message = lambda message: None
        self.lost = None
        """Why the connection ended."""
        self.welcome = None
        self._reader = None

    def listen(self):
        """From here on, the connection's own helpers cannot be used."""
        self._reader = asyncio.create_task(self._read())
        return self

    async def _read(self):
        try:
            while True:
                message = await self.connection.receive()
                self.state.apply(message)
                self.heard.append(message)
                self.on_message(message)
        except ClientError as loss:
            self.lost = loss

    async def play(self, name):
        self.state.apply(await self.connection.play(name))
        self.listen()
        await until(lambda: self.state.floor)
        return self

    def all(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def errors(self):
        return [error.code for error in self.all(Error)]

    def sees(self, name):
        return next((actor for actor in self.state.actors.values() if actor.name == name), None)

    async def send(self, request):
        """Bytes go as they are, in a text frame."""
        if isinstance(request, bytes):
            return await self.socket.send(request, text=True)
        return await self.connection.send(request)

    async def ask(self, request, kind=Error):
        before = len(self.all(kind))
        await self.send(request)
        return (await until(lambda: self.all(kind)[before:]))[0]

    async def do(self, command):
        seq = await self.send(command)
        # Keeps within the server's limit on messages.
        await asyncio.sleep(0.03)
        await until(lambda: self.state.finished(seq) or self.lost)

    async def is_served(self):
        await self.do(Wait())
        return not self.lost

    async def catch_up(self):
        """Returns once all that the server has sent so far is in `heard`."""
        await asyncio.wait_for(await self.socket.ping(), DEADLINE)
        await asyncio.sleep(0.02)

    async def close_code(self):
        return (await until(lambda: self.lost)).close_code

    async def step_towards(self, is_goal):
        """One step towards the nearest square that suits, hoping that the unknown is open."""
        state = self.state
        first_steps, frontier = {state.at: None}, deque([state.at])
        while frontier:
            cell = frontier.popleft()
            for direction in STEPS:
                near = state.neighbour(cell, direction)
                if near is None or near in first_steps:
                    continue
                first_steps[near] = first_steps[cell] or direction
                if is_goal(near):
                    return await self.do(Walk(first_steps[near]))
                if state.terrain_at(near).passable or not state.cells[near]:
                    frontier.append(near)
        return await self.do(Wait())

    async def walk_to(self, cell):
        async with asyncio.timeout(DEADLINE):
            while self.state.at != cell:
                await self.step_towards(lambda near: near == cell)

    async def go_down(self):
        state = self.state
        squares = range(len(state.cells))
        await self.walk_to(next(at for at in squares if "Barrow" in state.terrain_at(at).name))
        await self.do(TakeStairs())
        assert (state.floor.place, state.floor.depth) == ("barrow_downs", 1)

    async def close(self):
        self.socket.transport.abort()
        if self._reader:
            await self._reader


class _Joinable:
    url: str
    bots: list

    async def connect(self):
        self.bots.append(bot := Bot(await Connection.open(self.url)))
        return bot

    async def register(self, account):
        bot = await self.connect()
        bot.welcome = await bot.connection.register(account, PASSWORD)
        return bot

    async def login(self, account):
        bot = await self.connect()
        bot.welcome = await bot.connection.login(account, PASSWORD)
        return bot

    async def resume(self, former):
        bot = await self.connect()
        bot.welcome = await bot.connection.resume(former.welcome.token)
        return bot

    async def join(self, name, mode=None):
        """A new account, playing a new character of the same name."""
        bot = await self.register(name)
        await bot.connection.create_character(name, "human", "warrior", mode)
        return await bot.play(name)


class LocalServer(_Joinable):
    """In the test's own loop, so that the test can look inside and set the scene."""

    def __init__(self, data, content, **limits):
        self.data = data
        self.bots = []
        self.keeper = Keeper(Database(data / "world.db"), content, Tenure(), Limits(**limits))
        self.world = self.keeper.world
        self.host = Host(self.keeper)
        self.gate = Gate(self.host)

    async def start(self, tls=None):
        self.port = await self.gate.open(LOOPBACK, 0, tls)
        self.url = f"ws://{LOOPBACK}:{self.port}"
        self._chores = start_chores(self.gate)
        self.told_to_stop = asyncio.Event()
        countdown = Countdown(self.host, self.told_to_stop.set)
        self.running = Running(self.gate, self.url, self.url, countdown, dict)

    async def admin(self, operation, **arguments):
        try:
            return await perform(self.keeper, operation, arguments, self.running)
        finally:
            self.host.wake()

    async def stop(self):
        """Does nothing the second time."""
        if not self._chores:
            return
        for bot in self.bots:
            await bot.close()
        while self._chores:
            self._chores.pop().cancel()
        async with asyncio.timeout(DEADLINE):
            await self.gate.close()
            await self.host.stop()
        self.keeper.database.close()

    def body(self, name):
        bodies = self.world.characters.values()
        return next((player for player in bodies if player.name == name), None)

    def in_play(self):
        return sorted(player.name for floor in self.world.floors for player in floor.players)

    @contextmanager
    def changing(self, floor):
        self.host.catch_up()
        yield
        self.world.settle(floor)
        self.host.wake()

    def slay(self, name):
        player = self.body(name)
        with self.changing(player.floor):
            assert "peaceful" not in player.floor.laws, "nobody can be hurt in a town"
            # The shelter of a new arrival turns some blows aside, and halves the rest.
            for _ in range(100):
                hurt(player, 2 * player.hp + 2, None, None)
            assert not player.present

    def skip(self, seconds):
        self.world.advance(self.world.now + seconds)
        self.host._epoch = time.monotonic() - self.world.now
        self.host.wake()


def command(name, *arguments):
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


def environment(**extra):
    """Without the settings of whoever runs the tests, or a way to that person's client files."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("BARROWDEEP_")}
    # The `client_home` fixture's, or else somewhere that nothing can be kept.
    home = os.environ.get("BARROWDEEP_HOME", os.devnull)
    return own | {"BARROWDEEP_HOME": home} | extra


def run_command(name, *arguments, **variables):
    return subprocess.run(
        command(name, *arguments),
        env=environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=3 * DEADLINE,
    )


class ServerProcess(_Joinable):
    """The `barrowdeep-server` command. Started again, it takes the same port."""

    def __init__(self, data):
        self.data = data
        self.bots = []
        self.port = 0
        self.process = None
        self._transcript = data / "transcript.txt"

    def start(self, *, through=(), **variables):
        with self._transcript.open("w") as transcript:
            self.process = subprocess.Popen(
                [*through, *command("barrowdeep-server", "--data", self.data, "--port", self.port)],
                env=environment(**variables),
                stdin=subprocess.DEVNULL,
                stdout=transcript,
                stderr=transcript,
            )
        # A first start compiles the kernels.
        deadline = time.monotonic() + 3 * DEADLINE
        while not (ready := re.search(r"Ready\. To join:  barrowdeep (.+)\n", self.output())):
            assert self.process.poll() is None and time.monotonic() < deadline, self.output()
            time.sleep(0.02)
        [self.url] = shlex.split(ready[1])
        self.port = int(re.search(r":(\d+)", self.url)[1])
        return self

    def output(self):
        return self._transcript.read_text()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(DEADLINE)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
