"""What the page tells: no more than any player could ask for. Its history is the saved one."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from barrowdeep.content.catalogue import Content
from barrowdeep.content.grammar import capital
from barrowdeep.net.keeper import Keeper
from barrowdeep.store import tables
from barrowdeep.store.database import utc_now
from barrowdeep.store.forms.characters import greatest
from barrowdeep.store.forms.runs import leaderboards
from barrowdeep.store.history import Toll, read_chapters, read_tolls
from barrowdeep.view.lobby import character_entry
from barrowdeep.view.pages.stories import story
from barrowdeep.world.summary import summary_of

MOST_PLAYERS = 200
MOST_RANKED = 20
MOST_CHAPTERS = 8
# About 10 ms of reading. On a busy machine each turn at the database costs as much again.
_STORIES_AT_ONCE = 15


class Boss(NamedTuple):
    name: str
    dungeon: str
    depth: int
    toll: Toll


class Relic(NamedTuple):
    name: str
    text: str
    holder: str | None
    story: list[tuple[str, str]]
    """The latest chapters, each with its date."""


async def gather_facts(keeper: Keeper) -> dict[str, Any]:
    """In many small readings, so that a checkpoint never waits long behind one."""
    content, database, now = keeper.world.content, keeper.database, utc_now()
    present = [player for player in keeper.world.characters.values() if player.present]
    present.sort(key=lambda player: (-player.level, player.name.lower()))
    players = [character_entry(content, summary_of(each)) for each in present[:MOST_PLAYERS]]
    ranked = await database.run(greatest, content)
    boards = await database.run(leaderboards, content, now.date())
    tolls = await database.run(read_tolls, list(content.bosses))
    bosses = [
        Boss(capital(content.monsters[boss].name), dungeon.name, dungeon.last_depth, tolls[boss])
        for boss, dungeon in content.bosses.items()
        if boss in tolls
    ]
    known, relics = await database.run(_known_artifacts), []
    for first in range(0, len(known), _STORIES_AT_ONCE):
        relics += await database.run(_relics, content, known[first : first + _STORIES_AT_ONCE])
    return {
        "now": now,
        "motd": keeper.motd.splitlines(),
        "registration": keeper.limits.registration,
        "playing": len(present),
        "players": players,
        "ladder": [(character_entry(content, it), score) for it, score in ranked[:MOST_RANKED]],
        "boards": [board for board in boards if board.placings],
        "bosses": sorted(bosses, key=lambda boss: -boss.depth),
        "all_bosses": len(content.bosses),
        "artifacts": relics,
        "all_artifacts": len(keeper.world.artifacts.records),
    }


def _known_artifacts(connection: Connection) -> list[tuple[str, str | None]]:
    """With their holders, the latest found first."""
    artifacts, characters = tables.artifacts, tables.characters
    query = select(artifacts.c.id, characters.c.name).select_from(artifacts.outerjoin(characters))
    known = query.where(artifacts.c.found_at.is_not(None)).order_by(artifacts.c.found_at.desc())
    return [(artifact_id, holder) for artifact_id, holder in connection.execute(known)]


def _relics(
    connection: Connection, content: Content, known: list[tuple[str, str | None]]
) -> list[Relic]:
    relics = []
    for artifact_id, holder in known:
        artifact = content.artifacts[artifact_id]
        told = story(content, artifact, read_chapters(connection, artifact_id, MOST_CHAPTERS - 1))
        rows = [row for section in told.sections for row in section.rows][-MOST_CHAPTERS:]
        relics.append(Relic(capital(artifact.name), artifact.description, holder, rows))
    return relics
