"""What every operation works through."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, select

from barrowdeep.accounts.service import Account, account_named
from barrowdeep.admin.control import AdminError
from barrowdeep.admin.running import Running
from barrowdeep.net.keeper import Keeper
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.store import tables
from barrowdeep.store.database import utc_now
from barrowdeep.store.forms.characters import character_named
from barrowdeep_protocol.replies import Chat
from barrowdeep_protocol.requests import MAX_CHAT
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.net.session import Session

Json = dict[str, Any]


def stamp(time: datetime | None) -> str | None:
    return f"{time.isoformat(timespec='seconds')}Z" if time else None


def after(seconds: float | None) -> datetime | None:
    return None if seconds is None else utc_now() + timedelta(seconds=seconds)


def one_line(typed: str) -> str:
    """Of words that players will be shown."""
    if len(words := printable(" ".join(typed.split()))) > MAX_CHAT:
        raise AdminError(f"A line may have {MAX_CHAT} characters, and that has {len(words)}.")
    return words


def characters_on(floor: Floor) -> list[Player]:
    """A floor counts companions among its players."""
    return [player for player in floor.players if player.leader is player]


def account_names(connection: Connection, ids: list[int]) -> dict[int, str]:
    accounts, names = tables.accounts.c, {}
    # A statement takes only so many parameters.
    for start in range(0, len(ids), 10_000):
        wanted = accounts.id.in_(ids[start : start + 10_000])
        for row in connection.execute(select(accounts.id, accounts.name).where(wanted)):
            names[row.id] = row.name
    return names


class Office:
    def __init__(self, keeper: Keeper, running: Running | None) -> None:
        self.keeper = keeper
        self.world = keeper.world
        self.database = keeper.database
        self.running = running
        self.noted: Json = {}
        """For the admin log: the arguments, which an operation may correct or add to."""

    def note_spelling(self, typed: str, proper: str) -> None:
        """So that a search of the log for a name finds all that was done to it."""
        for key in [key for key, value in self.noted.items() if value == typed][:1]:
            self.noted[key] = proper

    def require_server(self) -> Running:
        if not self.running:
            raise AdminError("The server is not running.")
        return self.running

    def catch_up(self) -> None:
        """Call between waiting for anything and changing the world."""
        if self.running:
            self.running.gate.host.catch_up()

    async def account(self, name: str) -> Account:
        if not (account := await self.database.run(account_named, name)):
            raise AdminError(f"There is no account called {name!r}.")
        self.note_spelling(name, account.name)
        return account

    async def character(self, name: str) -> Player:
        """Use it before the next await."""
        if not (summary := await self.database.run(character_named, name)):
            raise AdminError(f"There is no character called {name!r}.")
        player = await self.keeper.character(summary.id)
        self.note_spelling(name, player.name)
        self.catch_up()
        return player

    async def character_to_help(self, name: str, even_dead: bool = False) -> Player:
        player = await self.character(name)
        if player.run:
            raise AdminError(f"{player.name} is on a solo run, which nobody may help or hinder.")
        if not (player.lives or even_dead):
            raise AdminError(f"{player.name} is dead for good.")
        return player

    def tell(self, player: Player, words: str) -> None:
        """If anyone is playing it."""
        if self.running and (seat := self.running.gate.host.seats.get(player)):
            seat.session.send(Chat(words))

    def sessions(self, account_id: int) -> list[Session]:
        return self.running.gate.host.sessions_of(account_id) if self.running else []

    def expel_account(self, account_id: int, sentence: str) -> int:
        return self.expel(
            self.sessions(account_id), sentence, lambda player: player.account_id == account_id
        )

    def expel(
        self,
        sessions: list[Session],
        sentence: str,
        also: Callable[[Player], bool] = lambda player: False,
    ) -> int:
        """Their characters leave at once, since one that lingered could die of it."""
        self.catch_up()
        players = [session.seat.player for session in sessions if session.seat]
        for session in sessions:
            session.expel(sentence)
        for player in [*players, *filter(also, self.world.characters.values())]:
            self.world.withdraw(player)
        return len(sessions)
