"""Reading an artifact's history."""

from sqlalchemy import Connection, select

from barrowdeep.store.tables import artifact_history, characters
from barrowdeep.view.stories import Chapter

_MOST_CHAPTERS = 200


def read_chapters(connection: Connection, artifact_id: str) -> list[Chapter]:
    """Every finding, and the latest changes of hands: those a player can make without end."""
    history = artifact_history.c
    own = history.artifact_id == artifact_id
    latest = select(history.id).where(own).order_by(history.id.desc()).limit(_MOST_CHAPTERS)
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
