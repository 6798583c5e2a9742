"""The protocol page and its schema are enough to write a bot from, and are current."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
from websockets.sync.client import connect

from barrowdeep_protocol import SUBPROTOCOL, codec
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import ErrorCode
from tests.support.server import DEADLINE, ServerProcess

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "protocol.md").read_text(encoding="utf-8")


def without_prose(schema):
    """Versions of Python indent docstrings differently."""
    if isinstance(schema, dict):
        return {key: without_prose(part) for key, part in schema.items() if key != "description"}
    return schema


def test_the_schema_is_current():
    written = json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8"))
    assert without_prose(written) == without_prose(json.loads(json.dumps(codec.schema())))


def test_every_message_frame_field_and_error_is_explained():
    messages = (*get_args(codec.ClientMessage), *get_args(codec.ServerMessage))
    names = [message.__struct_config__.tag for message in messages]
    names += [*Frame.__struct_fields__, *get_args(ErrorCode)]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


@pytest.fixture
def server(tmp_path):
    running = ServerProcess(tmp_path)
    running.start()
    yield running
    running.terminate()


def test_the_example_session_works_with_nothing_but_a_websocket(server):
    example = re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    with connect(server.url, subprotocols=[SUBPROTOCOL], proxy=None) as socket:
        for line in example:
            socket.send(line)
        answers = [json.loads(socket.recv(DEADLINE)) for _ in range(5)]
    assert [it["type"] for it in answers] == ["welcome", "roster", "entered", "frame", "frame"]
    *_, entered, first, stepped = answers
    assert (stepped["ack"], stepped["at"]) == (1, first["at"] + 1)
    cells = dict(zip(first["cells"][::2], first["cells"][1::2], strict=True))
    assert entered["terrain"][cells[stepped["at"]] >> 1]["passable"]
