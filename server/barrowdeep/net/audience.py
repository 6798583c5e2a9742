"""Those who watch one character. They get its player's own frames, and touch nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import ref

import msgspec

from barrowdeep.accounts.names import RefusalError
from barrowdeep.view.lobby import entered
from barrowdeep_protocol.replies import Watchers

if TYPE_CHECKING:
    from barrowdeep.net.seat import Seat
    from barrowdeep.net.session import Session

_MOST = 20


class Audience:
    def __init__(self, seat: Seat) -> None:
        # Weakly, so that a seat and its maps are freed at once, without the collector.
        self._seat = ref(seat)
        self.watchers: dict[Session, str] = {}
        """With the name of each one's account."""
        self._barred: set[str] = set()

    def admit(self, session: Session, account: str) -> None:
        seat = self._seat()
        if not seat or not seat.player.watchable or account.lower() in self._barred:
            raise RefusalError("That character cannot be watched.")
        if len(self.watchers) >= _MOST:
            raise RefusalError("Too many are watching already.")
        seat.show()
        if seat.session.seat is not seat:
            raise RefusalError("That character has just left.")
        picture = seat.viewer.whole_picture()
        self.watchers[session], session.watching = account, self
        session.send(msgspec.structs.replace(entered(seat.player), watching=True))
        if picture:
            session.send(picture)
        self._tell_player()

    def remove(self, session: Session) -> None:
        del self.watchers[session]
        session.watching = None
        self._tell_player()

    def turn_away(self, account: str) -> None:
        for session, name in list(self.watchers.items()):
            if name.lower() == account.lower():
                self._barred.add(name.lower())
                session.return_to_lobby()

    def disperse(self) -> None:
        for session in list(self.watchers):
            session.return_to_lobby()

    def _tell_player(self) -> None:
        if (seat := self._seat()) and seat.session.seat is seat:
            seat.session.send(Watchers(sorted(set(self.watchers.values()))))
