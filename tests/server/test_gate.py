"""What happens before a websocket opens: handshakes, plain HTTP, and who is let in."""

import gc
import weakref
from ipaddress import ip_network

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.frames import CloseCode

from barrowdeep.net import limits
from barrowdeep.net.sockets import gate
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol import SUBPROTOCOL
from barrowdeep_protocol.replies import Welcome
from barrowdeep_protocol.requests import Register
from tests.support.server import LOOPBACK, PASSWORD, Bot, exchange, health, until

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Protocol: %s\r\n" % SUBPROTOCOL.encode()
)
KEY = b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
JUNK = [
    bytes(range(256)),
    b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n",
    b"GET /" + b"a" * 100_000,
    b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 500,
    b"GET / HTTP/1.1\r\nOrigin: \xff[\r\nHost: \xfe\r\n\r\n",
    b"POST / HTTP/1.1\r\nContent-Length: 4\r\n\r\nbody",
    HEALTH + HEALTH,
    HEALTH + b"\x88\x80\0\0\0\0",
    UPGRADE + b"\r\n",
    UPGRADE + KEY + b"junk in place of a frame",
]


async def open_with(server, headers=(), subprotocols=(SUBPROTOCOL,), **options):
    """A bot; or the status that refused it."""
    try:
        socket = await connect(
            server.url, additional_headers=headers, subprotocols=subprotocols, proxy=None, **options
        )
    except InvalidStatus as refusal:
        return refusal.response.status_code
    server.bots.append(bot := Bot(Connection(socket)))
    return bot.listen()


async def test_junk_in_place_of_a_handshake_is_hung_up_on(server):
    honest = await server.join("Honest")
    for junk in JUNK:
        assert b" 101 " not in await exchange(server.port, junk)
    await until(lambda: len(server.gate.links) == 1)
    assert await honest.is_served()


async def test_those_who_never_shake_hands_or_never_log_in_are_dropped(server, monkeypatch):
    honest, loiterer = await server.join("Honest"), (await server.connect()).listen()
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0.05)
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.05)
    assert [await exchange(server.port, start) for start in (b"", UPGRADE)] == [b"", b""]
    assert await loiterer.close_code() == CloseCode.POLICY_VIOLATION
    assert await honest.is_served()


async def test_another_protocol_gets_426_and_the_name_of_this_one(server):
    assert await open_with(server, subprotocols=["barrowdeep.v0"]) == 426
    assert await open_with(server, subprotocols=None) == 426
    assert SUBPROTOCOL.encode() in await exchange(server.port, b"GET / HTTP/1.1\r\n\r\n")
    assert isinstance(await open_with(server, subprotocols=["barrowdeep.v9", SUBPROTOCOL]), Bot)


async def test_a_web_page_of_another_site_cannot_connect(server):
    assert await open_with(server, {"Origin": "https://other.example"}) == 403
    renamed = UPGRADE.replace(
        b"Host: x", b"Host: other.example:1\r\nOrigin: http://other.example:1"
    )
    assert b" 403 " in await exchange(server.port, renamed + KEY)
    assert isinstance(await open_with(server, {"Origin": f"http://{LOOPBACK}:{server.port}"}), Bot)


async def test_a_full_server_says_so_but_is_healthy_and_has_room_when_someone_leaves(start_server):
    server = await start_server(max_connections=2)
    honest, other = await server.join("Honest"), await server.connect()
    with pytest.raises(ClientError, match="cannot take players just now"):
        await server.connect()
    assert await health(server.port) == 200
    await other.close()
    await until(lambda: len(server.gate.links) == 1)
    assert await honest.is_served() and await (await server.join("Late")).is_served()


async def test_only_other_machines_are_held_to_a_number_of_connections(start_server, monkeypatch):
    server = await start_server(connections_per_address=1)
    for bot in [await server.connect() for _ in range(2)]:
        await bot.close()
    await until(lambda: not server.gate.links)
    monkeypatch.setattr(gate, "is_loopback", lambda address: False)
    first = await open_with(server)
    assert [await open_with(server) for _ in range(2)] == [429, 429]
    await first.close()
    await until(lambda: not server.gate.links)
    assert isinstance(await open_with(server), Bot)


async def test_behind_a_proxy_limits_fall_on_the_address_that_the_proxy_added(start_server):
    server = await start_server(behind_proxy=True, connections_per_address=1)
    server.gate.password_allowances.default_factory = lambda: limits.Allowance(1e-6, 1.5)

    def forwarded(addresses):
        return open_with(server, {"X-Forwarded-For": addresses})

    first, neighbour = await forwarded("192.0.2.1"), await forwarded("192.0.2.1, 192.0.2.2")
    assert await forwarded("127.0.0.1, 192.0.2.1") == 429
    assert isinstance(await forwarded("2001:db8::1"), Bot) and await forwarded("2001:db8::2") == 429
    for bot, code in (first, "refused"), (first, "too_fast"), (neighbour, "refused"):
        assert (await bot.ask(Register("!", PASSWORD))).code == code


async def test_without_a_proxy_a_forwarded_address_is_ignored(server):
    await open_with(server, {"X-Forwarded-For": "192.0.2.1"})
    assert [link.address for link in server.gate.links] == [LOOPBACK]


async def test_only_a_declared_proxy_is_believed_or_let_in(start_server, monkeypatch):
    server = await start_server(behind_proxy=True, proxies=(ip_network("192.0.2.0/24"),))
    await open_with(server, {"X-Forwarded-For": "198.51.100.1"})
    assert [link.address for link in server.gate.links] == [LOOPBACK]
    monkeypatch.setattr(gate, "is_loopback", lambda address: False)
    assert await open_with(server, {"X-Forwarded-For": "198.51.100.1"}) == 403
    assert await health(server.port) == 200


async def test_an_address_cannot_keep_connecting(start_server, monkeypatch):
    monkeypatch.setattr(limits, "connections", lambda: limits.Allowance(1e-6, 2))
    server = await start_server(behind_proxy=True)
    for port in (1, 2):
        await (await open_with(server, {"X-Forwarded-For": f"192.0.2.1:{port}"})).close()
    assert await open_with(server, {"X-Forwarded-For": "192.0.2.1"}) == 429
    assert isinstance(await open_with(server, {"X-Forwarded-For": "[2001:db8::1]:5"}), Bot)


async def test_an_address_may_make_only_so_many_accounts(start_server):
    server = await start_server(behind_proxy=True, registrations_per_hour=1)
    first, second = [await open_with(server, {"X-Forwarded-For": "192.0.2.1"}) for _ in "ab"]
    assert (await first.ask(Register("Ann", "short"))).code == "refused"
    await first.ask(Register("Ann", PASSWORD), Welcome)
    assert (await second.ask(Register("Bob", PASSWORD))).code == "too_fast"


@pytest.mark.parametrize(
    ("address", "counted"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("::1", "::1"),
    ],
)
def test_whom_an_address_counts_as(address, counted):
    assert limits.counted_as(address) == counted


async def test_those_who_have_gone_are_freed_without_the_collector(server):
    """A server seldom makes a full collection, so anything in a cycle is as good as leaked."""
    gc.disable()
    try:
        ann = await server.join("Ann")
        [seat] = server.host.seats.values()
        link = seat.session.link
        remains = [weakref.ref(it) for it in (seat, seat.session, link, link._framing)]
        del seat, link
        # The last to have its pulse checked is still referred to.
        await server.connect()
        await ann.close()
        await until(lambda: not any(it() for it in remains))
    finally:
        gc.enable()
