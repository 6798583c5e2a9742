"""What a saved world holds, read from its rows without loading it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from barrowdeep.store.audit import artifact_problems
from barrowdeep.store.tables import character_documents, characters, floor_documents, kills

Json = dict[str, Any]


@dataclass
class Holdings:
    """Characters go by name, and items by id."""

    lives: dict[str, int]
    packs: dict[str, dict[int, Json]]
    copies: Counter[int]
    """How often each item is found, in packs and on floors."""
    kills: Counter[tuple[str, str]]
    artifact_problems: list[str]


def read_holdings(connection: Connection) -> Holdings:
    name, documents = characters.c.name, character_documents.c
    packs: defaultdict[str, dict[int, Json]] = defaultdict(dict)
    copies: Counter[int] = Counter()
    carried = select(name, documents.body).join(characters).where(documents.part == "pack")
    for holder, body in connection.execute(carried):
        for item in msgspec.json.decode(body):
            packs[holder][item["id"]] = item
            copies[item["id"]] += 1
    for body in connection.scalars(select(floor_documents.c.body)):
        copies.update(_item_ids(msgspec.json.decode(body)))
    slain = connection.execute(select(name, kills.c.monster).join(characters))
    return Holdings(
        {row.name: row.lives for row in connection.execute(select(name, characters.c.lives))},
        packs,
        copies,
        Counter((killer, monster) for killer, monster in slain),
        artifact_problems(connection),
    )


def _item_ids(document: Any) -> Iterator[int]:
    if isinstance(document, dict):
        if "id" in document and "kind" in document:
            yield document["id"]
        document = list(document.values())
    for part in document if isinstance(document, list) else ():
        yield from _item_ids(part)
