"""TLS. Settings may name any address here, but the listener is always on loopback."""

import asyncio
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.frames import CloseCode

from barrowdeep.cli.listening import OWN_CERTIFICATE, Listening
from barrowdeep.cli.settings import SettingsError, load_settings
from barrowdeep.net import limits
from barrowdeep.net.sockets import gate
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol.replies import Chat
from barrowdeep_protocol.requests import Say
from tests.support.server import DEADLINE, LOOPBACK, exchange, until

EVERYWHERE = "0.0.0.0"


@pytest.fixture
def listening(tmp_path):
    return lambda **settings: Listening(load_settings(tmp_path, **settings))


@pytest.fixture
async def secure_server(start_server, listening):
    chosen = listening(host=EVERYWHERE, public_name=LOOPBACK)
    server = await start_server(tls=chosen.tls)
    server.url = chosen.urls(server.port).public
    return server


def write_certificate(directory):
    """For 127.0.0.1, and its own authority."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=A host")
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (directory / "chain.pem").write_bytes(certificate.public_bytes(pem))
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (directory / "key.pem").write_bytes(private)


@pytest.mark.parametrize("host", [LOOPBACK, "127.0.0.2", "::1", "localhost"])
def test_loopback_is_plain(listening, host):
    assert listening(host=host).tls is None


@pytest.mark.parametrize("host", [EVERYWHERE, "::", "192.0.2.1", "localhost.example"])
def test_any_other_address_speaks_tls_unless_a_proxy_is_declared(listening, host):
    assert listening(host=host).tls and listening(host=host, behind_proxy=True).tls is None


def test_join_addresses(listening):
    public, local = listening(host=EVERYWHERE).urls(7)
    pin = local.removeprefix("wss://127.0.0.1:7")
    assert pin.startswith("/#sha256=") and public == f"wss://{socket.gethostname()}:7{pin}"
    named = listening(host="::", public_name="game.example").urls(7)
    assert named == (f"wss://game.example:7{pin}", f"wss://[::1]:7{pin}")
    proxied = listening(host=EVERYWHERE, behind_proxy=True, public_name="game.example").urls(7)
    assert proxied == ("wss://game.example", "ws://127.0.0.1:7")
    assert listening(host=EVERYWHERE, behind_proxy=True).urls(7).public == "ws://127.0.0.1:7"
    assert listening(public_name="game.example").urls(7).public == "ws://127.0.0.1:7"


def test_unusable_certificates_are_one_sentence(listening, tmp_path):
    (tmp_path / OWN_CERTIFICATE).write_text("not a certificate")
    with pytest.raises(SettingsError, match="damaged"):
        listening(host=EVERYWHERE)
    for name in OWN_CERTIFICATE, "missing.pem":
        with pytest.raises(SettingsError, match=f"tls_certificate.*{name}"):
            listening(tls_certificate=name)
    with pytest.raises(SettingsError, match="tls_key"):
        listening(tls_key="key.pem")


async def test_the_self_made_certificate_is_trusted_by_its_pin_alone(secure_server, data):
    server = secure_server
    ann = await server.join("Ann")
    assert (await ann.ask(Say("hush"), Chat)).text == "hush"
    assert not (data / OWN_CERTIFICATE).stat().st_mode & 0o077
    unpinned = server.url.partition("#")[0]
    with pytest.raises(ClientError, match="does not match the fingerprint"):
        await Connection.open(f"{unpinned}#sha256={'0' * 64}")
    with pytest.raises(ClientError, match="not trusted"):
        await Connection.open(unpinned)
    assert b"HTTP" not in await exchange(server.port, b"GET /healthz HTTP/1.1\r\n\r\n")
    assert await ann.is_served()


async def test_over_tls_too_last_words_arrive_and_a_deaf_client_is_dropped(secure_server):
    server = secure_server
    rude, deaf = await server.join("Rude"), await server.join("Deaf")
    await rude.socket.send(b"binary")
    assert await rude.close_code() == CloseCode.UNSUPPORTED_DATA
    deaf.socket.transport.pause_reading()
    session = server.host.seats[server.body("Deaf")].session
    for _ in range(1000):
        session.send(Chat("x" * 65536))
    assert not session.link.is_open
    await until(lambda: not server.in_play() and not server.gate.links)


async def loiter(server, count):
    """Each sends the first bytes of a TLS handshake, and no more."""
    streams = [await asyncio.open_connection(LOOPBACK, server.port) for _ in range(count)]
    for _, writer in streams:
        writer.write(b"\x16\x03\x01")
    return streams


async def hung_up_on(streams):
    for reader, writer in streams:
        with suppress(ConnectionError):
            assert await asyncio.wait_for(reader.read(), DEADLINE) == b""
        writer.close()


async def test_the_oldest_unfinished_handshakes_make_way_for_a_player(secure_server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ARRIVING", 4)
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 600)
    streams = await loiter(secure_server, 10)
    await hung_up_on(streams[:6])
    assert len(secure_server.gate.porch) == 4
    ann = await secure_server.join("Ann")
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0)
    await hung_up_on(streams[6:])
    await until(lambda: len(secure_server.gate.links) == 1)
    assert await ann.is_served()


async def test_one_address_has_few_unfinished_handshakes_and_none_delays_a_stop(
    secure_server, monkeypatch
):
    monkeypatch.setattr(gate, "is_loopback", lambda address: False)
    monkeypatch.setattr(limits, "MOST_ARRIVING_PER_ADDRESS", 2)
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 600)
    streams = await loiter(secure_server, 5)
    await hung_up_on(streams[2:])
    assert len(secure_server.gate.porch) == 2
    await secure_server.stop()
    await hung_up_on(streams[:2])


def test_key_files_work_as_windows_saves_them(listening, tmp_path):
    write_certificate(tmp_path)
    files = {"tls_certificate": "chain.pem", "tls_key": "key.pem"}
    clean = listening(**files).urls(7)
    for name in files.values():
        text = (tmp_path / name).read_text()
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert listening(**files).urls(7) == clean


def test_what_is_wrong_with_a_key_is_named(listening, tmp_path):
    write_certificate(tmp_path)
    other, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    plain, locked = (
        other.private_bytes(pem, serialization.PrivateFormat.PKCS8, protection)
        for protection in (
            serialization.NoEncryption(),
            serialization.BestAvailableEncryption(b"x"),
        )
    )
    wide = (tmp_path / "key.pem").read_text().encode("utf-16")
    for key, wording in (plain, "not that certificate's"), (locked, "encrypted"), (wide, "UTF-8"):
        (tmp_path / "key.pem").write_bytes(key)
        with pytest.raises(SettingsError, match=wording):
            listening(tls_certificate="chain.pem", tls_key="key.pem")


async def test_a_host_s_own_certificate(process, data, listening, monkeypatch):
    write_certificate(data)
    (data / "server.toml").write_text('tls_certificate = "chain.pem"\ntls_key = "key.pem"\n')
    process.start()
    assert process.url == f"wss://{LOOPBACK}:{process.port}"
    with pytest.raises(ClientError, match="not trusted"):
        await process.connect()
    await (await Connection.open(listening().urls(process.port).local)).close()
    monkeypatch.setenv("SSL_CERT_FILE", str(data / "chain.pem"))
    assert await (await process.join("Ann")).is_served()
    assert process.terminate() == 0
