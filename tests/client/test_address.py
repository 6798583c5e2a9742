import pytest

from barrowdeep_client.address import Address
from barrowdeep_client.errors import ClientError

PIN = "#sha256=" + "aB" * 32


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost", "ws://localhost:18350/"),
        ("127.0.0.1:99", "ws://127.0.0.1:99/"),
        ("[::1]:99", "ws://[::1]:99/"),
        ("example.org", "wss://example.org:18350/"),
        ("wss://example.org/game", "wss://example.org:443/game"),
        (f"wss://example.org:99/{PIN}", "wss://example.org:99/"),
        (f"localhost{PIN}", "wss://localhost:18350/"),
    ],
)
def test_short_forms_are_encrypted_unless_they_stay_on_this_machine(typed: str, url: str) -> None:
    assert Address.parse(typed).url == url


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("ws://example.org", "unencrypted"),
        ("ws://127.0.0.1.example.org", "unencrypted"),
        ("ws://127.0.0.1@example.org", "name or password"),
        (f"ws://localhost/{PIN}", "needs a wss://"),
        ("wss://example.org/#sha256=abc", "64 hexadecimal digits"),
        ("http://localhost", "not a server address"),
        ("localhost:port", "not a server address"),
        ("[::1", "not a server address"),
        ("", "not a server address"),
    ],
)
def test_unsafe_and_malformed_addresses_are_refused(typed: str, complaint: str) -> None:
    with pytest.raises(ClientError, match=complaint):
        Address.parse(typed)
