"""TLS. Settings may name any address here, but the listener is always on loopback."""

import socket
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.frames import CloseCode

from barrowdeep.cli.listening import OWN_CERTIFICATE, Listening
from barrowdeep.cli.settings import SettingsError, load_settings
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_protocol.replies import Chat
from barrowdeep_protocol.requests import Say
from tests.support.server import LOOPBACK, exchange, until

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
