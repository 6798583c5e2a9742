"""Checking the artifact registry against what the saved characters and floors really hold."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, select

from barrowdeep.content.catalogue import Content
from barrowdeep.store import tables


def unregistered(content: Content) -> set[str]:
    """The artifacts that may exist in any number."""
    return {artifact.id for artifact in content.artifacts.values() if artifact.many}


Site = tuple[str, int]
"""Either "held" and a character's id, or "floor" and a floor's serial."""


class Discrepancy(NamedTuple):
    registered: Site | None
    copies: list[Site]


class Findings(NamedTuple):
    artifacts: dict[str, Discrepancy]
    damaged: list[tuple[str, Site]]
    """The documents that cannot be read, by their part."""


def examine(connection: Connection, exempt: Collection[str] = ()) -> Findings:
    findings = Findings({}, [])
    copies: defaultdict[str, list[Site]] = defaultdict(list)
    for documents, owner in (
        (tables.character_documents, "held"),
        (tables.floor_documents, "floor"),
    ):
        for key, part, body in connection.execute(
            select(documents).where(tables.MENTIONS_AN_ARTIFACT)
        ):
            try:
                for artifact_id in _artifacts_in(msgspec.json.decode(body)):
                    copies[artifact_id].append((owner, key))
            except msgspec.DecodeError:
                findings.damaged.append((part, (owner, key)))

    registered = {
        row.id: (row.state, row.holder_id or row.floor_serial)
        for row in connection.execute(select(tables.artifacts))
        if row.state != "pool"
    }
    for artifact_id in sorted((registered.keys() | copies.keys()).difference(exempt)):
        expected, found = registered.get(artifact_id), sorted(copies[artifact_id], key=_held_first)
        if found != ([expected] if expected else []):
            findings.artifacts[artifact_id] = Discrepancy(expected, found)
    return findings


def _held_first(site: Site) -> tuple[bool, int]:
    return site[0] != "held", site[1]


def artifact_problems(connection: Connection, exempt: Collection[str] = ()) -> list[str]:
    names = tables.characters.c

    def described(state: str, key: int) -> str:
        if state == "held":
            return f"with {connection.scalar(select(names.name).where(names.id == key))}"
        floor = connection.execute(
            select(tables.floors).where(tables.floors.c.serial == key)
        ).first()
        return f"on {floor.place}:{floor.depth}" if floor else "on a floor that is gone"

    findings = examine(connection, exempt)
    problems = [
        f"the {part} document {described(*site)} is damaged" for part, site in findings.damaged
    ]
    for artifact_id, (registered, copies) in findings.artifacts.items():
        said = described(*registered) if registered else "in the pool"
        real = " and ".join(described(*copy) for copy in copies) or "nowhere"
        problems.append(f"{artifact_id} is registered {said}, but is {real}")
    return problems


def _artifacts_in(document: Any) -> Iterator[str]:
    if isinstance(document, dict):
        if "kind" in document and "artifact" in document:
            yield document["artifact"]
        document = list(document.values())
    if isinstance(document, list):
        for part in document:
            yield from _artifacts_in(part)
