"""The runs of solo modes, and their leaderboards."""

from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, select

from barrowdeep.content.catalogue import Content
from barrowdeep.rules.player import Player
from barrowdeep.rules.run import Run
from barrowdeep.store.tables import characters, runs
from barrowdeep.view.pages.leaderboards import Board, Placing

_LISTED = 20


def run_row(player: Player, run: Run) -> dict[str, Any]:
    return {
        "character_id": player.id,
        "account_id": player.account_id,
        "mode": player.mode.id,
        "day": run.day,
        "turns": run.turns,
    }


def has_tried(connection: Connection, account_id: int, mode_id: str, day: date) -> bool:
    tries = select(runs.c.character_id).where(
        runs.c.mode == mode_id, runs.c.day == day.isoformat(), runs.c.account_id == account_id
    )
    return connection.scalar(tries) is not None


def leaderboards(connection: Connection, content: Content, today: date) -> list[Board]:
    """Today's and yesterday's of each daily mode, then the best ever of each other."""
    solos = [(mode, mode.solo.daily) for mode in content.modes.values() if mode.solo]
    days = (today, today - timedelta(days=1))
    wanted = [(mode, day) for mode, daily in solos if daily for day in days]
    return [
        Board(mode, day, _best(connection, mode.id, day))
        for mode, day in (*wanted, *((mode, None) for mode, daily in solos if not daily))
    ]


def _best(connection: Connection, mode_id: str, day: date | None) -> list[Placing]:
    """Winners, then the deepest, the most experienced, the quickest and the earliest."""
    hero = characters.c
    query = (
        select(hero.name, hero.depth, hero.exp, runs.c.turns, hero.fate)
        .join_from(runs, characters)
        .where(runs.c.mode == mode_id, runs.c.day == (day and day.isoformat()))
        .order_by(hero.honour.is_(None), hero.depth.desc(), hero.exp.desc(), runs.c.turns, hero.id)
        .limit(_LISTED)
    )
    return [Placing(*row) for row in connection.execute(query)]
