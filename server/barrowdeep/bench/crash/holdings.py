"""What a saved world holds, read from its rows without loading it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from barrowdeep.bench.crash.stage import BADGE, BAND_CLASS
from barrowdeep.store.audit import artifact_problems
from barrowdeep.store.tables import (
    character_documents,
    characters,
    floor_documents,
    guild_rolls,
    kills,
)

Json = dict[str, Any]


@dataclass
class Holdings:
    """Characters go by name, and items by id."""

    lives: dict[str, int]
    packs: dict[str, dict[int, Json]]
    copies: Counter[int]
    """How often each item or adventurer is found, anywhere. They are numbered in one series."""
    band: set[int]
    """The captain's adventurers, in the band or on the roll, and the items of all of them."""
    band_gold: int | None
    """None until there is a captain."""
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
    adventurers = _adventurers(connection)
    theirs = [*(each["number"] for each in adventurers), *_item_ids(adventurers)]
    copies.update(theirs)
    badges = (it["id"] for pack in packs.values() for it in pack.values() if it["kind"] == BADGE)
    purse = connection.scalar(select(characters.c.gold).where(characters.c.class_ == BAND_CLASS))
    slain = connection.execute(select(name, kills.c.monster).join(characters))
    return Holdings(
        {row.name: row.lives for row in connection.execute(select(name, characters.c.lives))},
        packs,
        copies,
        {*theirs, *badges},
        None if purse is None else purse + sum(each["gold"] for each in adventurers),
        Counter((killer, monster) for killer, monster in slain),
        artifact_problems(connection),
    )


def _adventurers(connection: Connection) -> list[Json]:
    documents = character_documents.c
    bands = connection.scalars(select(documents.body).where(documents.part == "band"))
    marching = [band["companions"] for band in map(msgspec.json.decode, bands) if band]
    waiting = map(msgspec.json.decode, connection.scalars(select(guild_rolls.c.body)))
    return [each for company in (*marching, *waiting) for each in company]


def _item_ids(document: Any) -> Iterator[int]:
    if isinstance(document, dict):
        if "id" in document and "kind" in document:
            yield document["id"]
        document = list(document.values())
    for part in document if isinstance(document, list) else ():
        yield from _item_ids(part)
