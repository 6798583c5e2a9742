"""A character in brief, whether it is in memory or only in the database."""

from typing import NamedTuple

from barrowdeep.rules.player import Player


class Summary(NamedTuple):
    """Each field is also a column of the characters table."""

    id: int
    account_id: int
    name: str
    race: str
    class_: str
    level: int
    place: str
    depth: int
    lives: int
    honour: str | None
    mode: str
    fate: str | None


def summary_of(player: Player) -> Summary:
    where = player.position()
    return Summary(
        player.id,
        player.account_id,
        player.name,
        player.race.id,
        player.class_.id,
        player.level,
        where.place,
        where.depth,
        player.lives,
        player.honour,
        player.mode.id,
        player.fate,
    )
