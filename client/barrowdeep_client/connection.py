"""One websocket to a server, with every failure turned into a sentence."""

import asyncio
import hashlib
import socket
import ssl
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from barrowdeep_client.address import DEFAULT_URL, Address
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol import SUBPROTOCOL
from barrowdeep_protocol.codec import ServerMessage, encode, server_decoder
from barrowdeep_protocol.commands import Command
from barrowdeep_protocol.replies import (
    CLOSE_EXPELLED,
    CLOSE_REPLACED,
    Entered,
    Error,
    Roster,
    Welcome,
)
from barrowdeep_protocol.requests import (
    CreateCharacter,
    Login,
    Play,
    Register,
    Request,
    Resume,
    Watch,
)
from barrowdeep_protocol.text import printable

__all__ = ["ClientError", "Connection"]

MAX_INCOMING_BYTES = 4 * 2**20
OPEN_SECONDS = 10
ANSWER_SECONDS = 60
PING_SECONDS = 10

Answer = TypeVar("Answer", Welcome, Roster, Entered)


class Connection:
    """Only one task at a time may call `receive` or the helpers that wait for an answer."""

    def __init__(self, websocket: ClientConnection) -> None:
        self._websocket = websocket
        self._set_aside: deque[ServerMessage] = deque()
        self.seq = 0
        """The number of the last command sent."""

    @classmethod
    async def open(cls, url: str | Address = DEFAULT_URL) -> "Connection":
        address = Address.parse(url) if isinstance(url, str) else url
        try:
            websocket = await _ConnectWithoutRedirects(
                address.url,
                ssl=_tls_context(address),
                subprotocols=[Subprotocol(SUBPROTOCOL)],
                compression=None,
                proxy=None,
                max_size=MAX_INCOMING_BYTES,
                open_timeout=OPEN_SECONDS,
                ping_interval=PING_SECONDS,
                close_timeout=1,
            )
        except (OSError, ValueError, WebSocketException) as failure:
            raise _explain_failure_to_open(address, failure) from failure
        if websocket.subprotocol != SUBPROTOCOL:
            await websocket.close()
            raise ClientError(f"What answers at {address} is not a Barrowdeep server.")
        return cls(websocket)

    async def send(self, request: Request) -> int:
        """Returns the number given to a command, or 0 for any other request."""
        seq = 0
        if isinstance(request, Command):
            self.seq = seq = self.seq + 1
            request = msgspec.structs.replace(request, seq=seq)
        try:
            await self._websocket.send(encode(request), text=True)
        except ConnectionClosed as closed:
            raise _explain_close(closed) from closed
        return seq

    async def receive(self) -> ServerMessage:
        """The next message. An `Error` is returned like any other."""
        return self._set_aside.popleft() if self._set_aside else await self._read()

    async def register(self, account: str, password: str, invitation: str = "") -> Welcome:
        return await self._ask(Register(account, password, invitation or None), Welcome)

    async def login(self, account: str, password: str) -> Welcome:
        return await self._ask(Login(account, password), Welcome)

    async def resume(self, token: str) -> Welcome:
        return await self._ask(Resume(token), Welcome)

    async def create_character(
        self, name: str, race: str, class_: str, mode: str | None = None
    ) -> Roster:
        return await self._ask(CreateCharacter(name, race, class_, mode), Roster)

    async def play(self, character: str) -> Entered:
        """Apply the answer to a `GameState`, then all that `receive` gives."""
        return await self._ask(Play(character), Entered)

    async def watch(self, character: str) -> Entered:
        return await self._ask(Watch(character), Entered)

    @property
    def latency(self) -> float:
        """Seconds there and back, by the latest ping; 0 before the first."""
        return self._websocket.latency

    async def ping(self) -> None:
        """Have `latency` measured now, without waiting for the answer."""
        with suppress(ConnectionClosed):
            await self._websocket.ping()

    async def close(self) -> None:
        await self._websocket.close()

    async def _ask(self, request: Request, answer: type[Answer]) -> Answer:
        """Wait for `answer`, keeping whatever comes first for `receive`."""
        await self.send(request)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                while not isinstance(message := await self._read(), answer):
                    if isinstance(message, Error):
                        passing = message.code in ("busy", "too_fast")
                        text, needs = printable(message.text), message.needs
                        raise ClientError(text, code=message.code, passing=passing, needs=needs)
                    self._set_aside.append(message)
        except TimeoutError:
            await self.close()
            raise ClientError("The server did not answer in time.", passing=True) from None
        return message

    async def _read(self) -> ServerMessage:
        try:
            data = await self._websocket.recv(decode=False)
        except ConnectionClosed as closed:
            raise _explain_close(closed) from closed
        try:
            return server_decoder.decode(data)
        except (ValueError, RecursionError, msgspec.DecodeError) as failure:
            await self.close()
            raise ClientError("The server sent a message this client cannot read.") from failure


class _ConnectWithoutRedirects(connect):
    """A password goes only to the address that the player gave."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


class _WrongCertificate(ssl.SSLError):
    """The server's certificate is not the pinned one."""


def _tls_context(address: Address) -> ssl.SSLContext | None:
    if not address.secure:
        return None
    if address.fingerprint is None:
        return ssl.create_default_context()

    class Pinned(ssl.SSLObject):
        # Failing the handshake itself means that an impostor gets not one byte of ours.
        def do_handshake(self) -> None:
            super().do_handshake()
            certificate = self.getpeercert(binary_form=True) or b""
            if hashlib.sha256(certificate).digest() != address.fingerprint:
                raise _WrongCertificate

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.sslobject_class = Pinned
    return context


def _explain_failure_to_open(address: Address, failure: Exception) -> ClientError:
    match failure:
        case _WrongCertificate():
            return ClientError(
                f"The certificate of {address} does not match the fingerprint in the address."
            )
        case ssl.SSLCertVerificationError():
            return ClientError(
                f"The certificate of {address} is not trusted; "
                "ask its host for the full address, with #sha256=."
            )
        case ssl.SSLError():
            return ClientError(f"The server at {address} does not speak wss://.")
        case socket.gaierror():
            return ClientError(f"Cannot find a server named {address.host}.", passing=True)
        case OSError():
            return ClientError(f"Cannot reach a server at {address}.", passing=True)
        case InvalidStatus(response=response):
            if response.status_code == HTTPStatus.UPGRADE_REQUIRED:
                return ClientError(
                    f"The server at {address} speaks another version of the protocol "
                    f"than this client ({SUBPROTOCOL})."
                )
            if response.status_code == HTTPStatus.TOO_MANY_REQUESTS or response.status_code >= 500:
                return ClientError(
                    f"The server at {address} cannot take players just now.", passing=True
                )
            refused = f"The server at {address} refused the connection"
            said = printable(response.body[:500].decode(errors="replace"))
            # A proxy's refusal is a page, which is no use in a terminal.
            if response.status_code == HTTPStatus.FORBIDDEN and said and "<" not in said[:20]:
                return ClientError(f"{refused}. {said}")
            return ClientError(f"{refused} (HTTP {response.status_code}).")
    # A server that is starting or stopping can also hang up in mid-handshake.
    return ClientError(f"What answers at {address} is not a Barrowdeep server.", passing=True)


def _explain_close(closed: ConnectionClosed) -> ClientError:
    if closed.rcvd is None:
        return ClientError("The connection to the server was lost.", passing=True)
    code = closed.rcvd.code
    if code == CLOSE_REPLACED:
        return ClientError("This character is now being played from elsewhere.", close_code=code)
    if code == CLOSE_EXPELLED:
        said = printable(closed.rcvd.reason) or "The server has ended this session."
        return ClientError(said, close_code=code)
    reason = printable(closed.rcvd.reason).rstrip(".")
    sentence = "The server closed the connection" + (f" ({reason})." if reason else ".")
    return ClientError(sentence, close_code=code, passing=True)
