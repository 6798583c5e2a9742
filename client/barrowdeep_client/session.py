"""An account's stay on a server, which outlasts any one connection."""

import asyncio
import random
import time
from contextlib import suppress
from typing import NoReturn, Protocol

from barrowdeep_client import servers
from barrowdeep_client.address import Address
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_client.outbox import Outbox
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.commands import Command
from barrowdeep_protocol.replies import CharacterEntry, Entered, Error, Roster, Welcome
from barrowdeep_protocol.requests import Request
from barrowdeep_protocol.text import printable

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 8.0
STEADY_SECONDS = 10.0
"""A link that lasts this long starts the retries afresh."""


class Listener(Protocol):
    def receive(self, message: ServerMessage) -> None:
        """Called once `message` has been applied to the session's state."""

    def link_changed(self) -> None:
        """Called when the session's `outage` begins or ends."""


class Session:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.state = GameState()
        self.welcome = Welcome("", "", [], [], [])
        self.characters: list[CharacterEntry] = []
        self.outage: str | None = None
        """While reconnecting, a sentence that says why."""
        self._connection: Connection | None = None
        self._outbox: Outbox | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS

    @property
    def signed_in(self) -> bool:
        return self._connection is not None

    async def sign_in(
        self, account: str, password: str, *, register: bool = False, invitation: str = ""
    ) -> None:
        # A fresh link for each try, since a server hangs up on one that is slow to log in.
        connection = await self._open()
        try:
            if register:
                self._apply(await connection.register(account, password, invitation))
            else:
                self._apply(await connection.login(account, password))
        except ClientError:
            await self.close()
            raise
        self._outbox = Outbox(connection, self.state)

    async def resume(self, visit: servers.Visit) -> None:
        """Sign in with a remembered token."""
        connection = await self._open()
        try:
            self._apply(await connection.resume(visit.token))
        except ClientError as failure:
            if failure.code == "bad_token":
                servers.remember(self.address, visit.account, "")
            await self.close()
            raise
        self._outbox = Outbox(connection, self.state)

    def forget_token(self) -> None:
        servers.remember(self.address, self.welcome.account, "")

    @property
    def latency(self) -> float:
        return self._connection.latency if self._connection else 0

    @property
    def settled(self) -> bool:
        return self._outbox is None or self._outbox.settled

    @property
    def queued(self) -> list[Command | None]:
        """What waits on the server, next first; None for a command this link did not send."""
        sent = self._outbox.sent if self._outbox else {}
        return [sent.get(seq) for seq in self.state.queue]

    def playable(self, name: str) -> str:
        """The proper spelling of a living character's name."""
        for character in self.characters:
            if character.name.casefold() == name.casefold():
                if character.lives == 0:
                    raise ClientError(f"{printable(character.name)} is gone for good.")
                return character.name
        raise ClientError(f"This account has no character named {printable(name)}.")

    def send(self, request: Request) -> None:
        """Dropped during an outage: a command must not run long after its key was pressed."""
        only_watching = self.state.watching and isinstance(request, Command)
        if self._outbox is not None and not only_watching:
            self._outbox.post(request)

    async def run(self, listener: Listener) -> NoReturn:
        """After `sign_in`, pass on messages, and reconnect, until a `ClientError` ends it all."""
        try:
            while True:
                began = time.monotonic()
                try:
                    await self._exchange(listener)
                except ClientError as loss:
                    if not loss.passing:
                        raise
                    self.outage = str(loss)
                if time.monotonic() - began > STEADY_SECONDS:
                    self._retry_seconds = FIRST_RETRY_SECONDS
                listener.link_changed()
                await self._reconnect(listener)
                self.outage = None
                listener.link_changed()
        except ClientError:
            self.outage = None
            self.state.playing = False
            await self.close()
            raise

    async def close(self) -> None:
        connection, self._connection, self._outbox = self._connection, None, None
        if connection is not None:
            await connection.close()

    async def _open(self) -> Connection:
        await self.close()
        self.state.paused = False
        self._connection = await Connection.open(self.address)
        return self._connection

    async def _exchange(self, listener: Listener) -> NoReturn:
        connection, outbox = self._connection, self._outbox
        assert connection is not None and outbox is not None, "sign_in comes first"

        async def write() -> None:
            # The reader meets the same failure, after any last words from the server.
            with suppress(ClientError):
                await connection.ping()
                await outbox.drain()

        writer = asyncio.create_task(write())
        try:
            while True:
                message = await connection.receive()
                if isinstance(message, Error | Entered):
                    outbox.forget_unanswered()
                self._deliver(message, listener)
        finally:
            self._outbox = None
            writer.cancel()

    async def _reconnect(self, listener: Listener) -> None:
        while True:
            # The jitter keeps a restarted server from meeting all its players at once.
            await asyncio.sleep(self._retry_seconds * random.uniform(0.75, 1.25))
            self._retry_seconds = min(self._retry_seconds * 2, LONGEST_RETRY_SECONDS)
            try:
                await self._resume(listener)
                return
            except ClientError as failure:
                if not failure.passing:
                    raise

    async def _resume(self, listener: Listener) -> None:
        connection = await self._open()
        self._deliver(await connection.resume(self.welcome.token), listener)
        if self.state.playing:
            enter = connection.watch if self.state.watching else connection.play
            try:
                self._deliver(await enter(self.state.character), listener)
            except ClientError as refusal:
                if refusal.passing or refusal.code is None:
                    raise
                # The character may have died for good while the link was down.
                self._deliver(Roster(self.characters), listener)
                self._deliver(Error(refusal.code, str(refusal)), listener)
        self._outbox = Outbox(connection, self.state)

    def _deliver(self, message: ServerMessage, listener: Listener) -> None:
        self._apply(message)
        listener.receive(message)

    def _apply(self, message: ServerMessage) -> None:
        self.state.apply(message)
        if isinstance(message, Welcome):
            self.welcome = message
            servers.remember(self.address, message.account, message.token)
        if isinstance(message, Welcome | Roster):
            self.characters = message.characters
