import datetime
import hashlib
import ssl
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from barrowdeep_client.connection import ClientError, Connection
from barrowdeep_protocol.commands import Wait, Walk
from barrowdeep_protocol.replies import Chat
from barrowdeep_protocol.requests import AskWho
from tests.client.scripted_server import PASSWORD, scripted_server, until


def self_made_certificate(directory: Path) -> tuple[ssl.SSLContext, str]:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=barrowdeep")
    now = datetime.datetime.now(datetime.UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now.replace(2100, 1, 1))
    certificate = builder.sign(key, hashes.SHA256())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    path = directory / "server.pem"
    path.write_bytes(
        key.private_bytes(pem, pkcs8, serialization.NoEncryption()) + certificate.public_bytes(pem)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context, hashlib.sha256(certificate.public_bytes(serialization.Encoding.DER)).hexdigest()


async def test_commands_are_numbered_and_other_requests_are_not() -> None:
    async with scripted_server() as server:
        connection = await Connection.open(server.url)
        assert [await connection.send(r) for r in (Walk("n"), AskWho(), Wait())] == [1, 0, 2]
        await until(lambda: len(server.heard) == 3)
        assert server.heard == [Walk("n", seq=1), AskWho(), Wait(seq=2)]


async def test_what_arrives_before_an_answer_is_kept() -> None:
    async with scripted_server() as server:
        connection = await Connection.open(server.url)
        await server.say(Chat("Hello."))
        assert (await connection.login("ann", PASSWORD)).account == "ann"
        assert await connection.receive() == Chat("Hello.")


async def test_an_unreadable_message_is_a_sentence() -> None:
    async with scripted_server() as server:
        connection = await Connection.open(server.url)
        await server.links[0].send('{"type": "frame", "ack": "soon"}')
        with pytest.raises(ClientError, match="cannot read"):
            await connection.receive()


async def test_a_websocket_server_of_another_kind_is_told_nothing() -> None:
    async with scripted_server(subprotocols=None) as server:
        with pytest.raises(ClientError, match="not a Barrowdeep server"):
            await Connection.open(server.url)


async def test_a_redirect_is_not_followed() -> None:
    async with scripted_server() as elsewhere:

        def redirect(link: ServerConnection, _request: Request) -> Response:
            response = link.respond(302, "")
            response.headers["Location"] = f"ws://{elsewhere.url}/"
            return response

        async with scripted_server(process_request=redirect) as server:
            with pytest.raises(ClientError, match="HTTP 302"):
                await Connection.open(server.url)
        assert elsewhere.links == []


async def test_a_self_made_certificate_needs_its_own_fingerprint(tmp_path: Path) -> None:
    context, fingerprint = self_made_certificate(tmp_path)
    requests: list[Request] = []
    async with scripted_server(context, process_request=lambda _, r: requests.append(r)) as server:
        with pytest.raises(ClientError, match="is not trusted"):
            await Connection.open(f"wss://{server.url}")
        with pytest.raises(ClientError, match="does not match the fingerprint"):
            await Connection.open(f"wss://{server.url}/#sha256={'0' * 64}")
        assert requests == []

        connection = await Connection.open(f"wss://{server.url}/#sha256={fingerprint}")
        assert (await connection.login("ann", PASSWORD)).account == "ann"
