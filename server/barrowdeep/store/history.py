"""Reading what has happened: each artifact's history, and who has killed the uniques."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from barrowdeep.store.tables import artifact_history, characters, kills
from barrowdeep.view.pages.stories import Chapter

_MOST_CHAPTERS = 200


def read_chapters(
    connection: Connection, artifact_id: str, most: int = _MOST_CHAPTERS
) -> list[Chapter]:
    """Every finding, and the latest changes of hands: those a player can make without end."""
    history = artifact_history.c
    own = history.artifact_id == artifact_id
    latest = select(history.id).where(own).order_by(history.id.desc()).limit(most)
    query = (
        select(
            history.event,
            characters.c.name,
            history.monster,
            history.place,
            history.depth,
            history.at,
        )
        .outerjoin(characters, characters.c.id == history.character_id)
        .where(own, history.event.not_in(("taken", "left")) | history.id.in_(latest))
        .order_by(history.id)
    )
    return [Chapter(*row) for row in connection.execute(query)]


def read_findings(connection: Connection) -> dict[str, tuple[int, str | None, datetime]]:
    """How often each artifact has been found, and last by whom and when."""
    history = artifact_history.c
    tallies = (
        select(func.count().label("times"), func.max(history.id).label("last"))
        .where(history.event == "found")
        .group_by(history.artifact_id)
        .subquery()
    )
    query = (
        select(history.artifact_id, tallies.c.times, characters.c.name, history.at)
        .join_from(tallies, artifact_history, history.id == tallies.c.last)
        .outerjoin(characters, characters.c.id == history.character_id)
    )
    return {each: (times, name, at) for each, times, name, at in connection.execute(query)}


class Kill(NamedTuple):
    character: str
    at: datetime


class Toll(NamedTuple):
    """A kill counts once for each character credited with it."""

    kills: int
    first: Kill
    last: Kill


def read_tolls(connection: Connection, monsters: Collection[str]) -> dict[str, Toll]:
    """For those that anyone has killed."""
    tallies = connection.execute(
        select(kills.c.monster, func.count(), func.min(kills.c.id), func.max(kills.c.id))
        .where(kills.c.monster.in_(monsters))
        .group_by(kills.c.monster)
    ).all()
    query = select(kills.c.id, characters.c.name, kills.c.at).join(characters)
    wanted = kills.c.id.in_([number for _, _, *ends in tallies for number in ends])
    ends = {number: Kill(name, at) for number, name, at in connection.execute(query.where(wanted))}
    return {kind: Toll(count, ends[first], ends[last]) for kind, count, first, last in tallies}
