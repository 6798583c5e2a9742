"""The story of an artifact, and a character's own tally of uniques."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from barrowdeep.content.catalogue import Content
from barrowdeep.content.grammar import capital, numbered, some
from barrowdeep.content.items import Artifact
from barrowdeep.rules.player import Player
from barrowdeep_protocol.replies import Page, Section


class Chapter(NamedTuple):
    event: str
    character: str | None
    monster: str | None
    place: str | None
    depth: int | None
    at: datetime


def story(content: Content, artifact: Artifact, chapters: Sequence[Chapter]) -> Page:
    """Times that it appeared and was lost again unfound are no part of what anyone knows."""
    rows, source, known = [], "", False
    for chapter in chapters:
        who, place = (
            chapter.character or "someone now forgotten",
            content.places.get(chapter.place or ""),
        )
        where = f" in {place.name}" if place else ""
        where += f", depth {chapter.depth}" if chapter.depth else ""
        if chapter.event == "appeared":
            dropper = content.monsters.get(chapter.monster or "")
            source = f" It had been {some(dropper)}'s." if dropper else ""
            continue
        known |= chapter.event == "found"
        told = {
            "found": f"Found by {who}{where}.{source}",
            "taken": f"Taken up by {who}{where}.",
            "left": f"Left {who}'s hands{where}.",
            "returned": "Passed out of all knowledge.",
        }
        if known:
            rows.append((f"{chapter.at:%Y-%m-%d}", told[chapter.event]))
        known &= chapter.event != "returned"
    return Page(artifact.name, [Section(text=[artifact.description]), Section("Its story", rows)])


def uniques_page(player: Player) -> Page:
    knowledge = player.knowledge
    uniques = [kind for kind in player.realm.content.monsters.values() if kind.unique]
    met = [kind for kind in uniques if kind.id in knowledge.lore or knowledge.has_killed(kind)]
    rows = [
        (capital(kind.name), "slain" if knowledge.has_killed(kind) else "alive")
        for kind in sorted(met, key=lambda kind: kind.name)
    ]
    unmet = len(uniques) - len(met)
    rest = (
        f"You have yet to meet {numbered('unique~', unmet)}." if unmet else "You have met them all."
    )
    return Page("Uniques", [Section(rows=rows, text=[rest])])
