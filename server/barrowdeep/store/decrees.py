"""What the host has laid down for the world: its message of the day, and barred artifacts."""

from sqlalchemy import Connection, delete, insert, select

from barrowdeep.store.tables import barred_artifacts, notices

_MOTD = "motd"


def read_motd(connection: Connection) -> str:
    return connection.scalar(select(notices.c.words).where(notices.c.id == _MOTD)) or ""


def write_motd(connection: Connection, words: str) -> None:
    connection.execute(delete(notices).where(notices.c.id == _MOTD))
    connection.execute(insert(notices).values(id=_MOTD, words=words))


def read_barred(connection: Connection) -> set[str]:
    return set(connection.scalars(select(barred_artifacts.c.id)))


def write_barred(connection: Connection, artifact_id: str, barred: bool) -> None:
    connection.execute(delete(barred_artifacts).where(barred_artifacts.c.id == artifact_id))
    if barred:
        connection.execute(insert(barred_artifacts).values(id=artifact_id))
