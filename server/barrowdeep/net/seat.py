"""One connection's hold on one character."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from websockets.frames import CloseCode

from barrowdeep.accounts.names import RefusalError
from barrowdeep.net.audience import Audience
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath, ByRetiring
from barrowdeep.view.lobby import entered
from barrowdeep.view.pages.remembrance import dump
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.death import cause_text
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.replies import CLOSE_REPLACED, Chat, Died

if TYPE_CHECKING:
    from barrowdeep.net.session import Session

log = logging.getLogger(__name__)


def _last_words(player: Player, end: ByDeath | ByRetiring) -> Died:
    if isinstance(end, ByRetiring):
        cause = "retirement" if end == ByRetiring() else end.fate
        return Died(cause, 0, True, dump(player, player.pack.items, cause))
    cause = cause_text(end.cause)
    return Died(cause, player.lives, False, dump(player, end.pack, cause))


class Seat:
    def __init__(self, session: Session, player: Player) -> None:
        """Takes the character into play, from whichever connection had it."""
        host = session.host
        self.session = session
        self.host = host
        self.player = player
        self.write = session.link.write
        self.viewer = Viewer(host.world, player)
        self.audience = Audience(self)
        self.shown_at = 0.0
        self.queued = 0
        self.has_news = False
        """Whether it is waiting out the gap between frames."""
        host.catch_up()
        if not player.lives:
            raise RefusalError(f"{player.name} is dead for good.")
        host.world.enter(player)
        if former := host.seats.get(player):
            # Unseated first, so that its closing cannot take the character out again.
            former.session.seat = None
            former.audience.disperse()
            former.session.link.close(
                CLOSE_REPLACED, "The character is being played from elsewhere."
            )
        host.seats[player] = session.seat = self
        session.send(entered(player))
        player.flashes.clear()
        self.show()
        for chat in host.talk.history_for(player):
            session.send(chat)
        for line in host.keeper.motd.splitlines():
            session.send(Chat(line))
        host.wake()

    def send_to_all(self, data: bytes) -> None:
        """To the player, and to whoever is watching."""
        embargo = self.host.embargo
        embargo.show(self.player, self.write, data)
        for watcher in self.audience.watchers:
            embargo.show(self.player, watcher.link.write, data)

    def show(self) -> None:
        player = self.player
        self.shown_at, self.queued = self.host.world.now, len(player.queue)
        self.has_news = False
        try:
            if frame := self.viewer.frame():
                self.send_to_all(encode(frame))
            if death := player.unreported_death:
                player.unreported_death = None
                self.send_to_all(encode(_last_words(player, death)))
        except Exception:
            # The client's picture can no longer be trusted; reconnecting gives it a whole one.
            log.exception("No frame could be made for character %d", player.id)
            self.session.link.close(CloseCode.INTERNAL_ERROR, "The server could not draw the game.")
            return
        if self.audience.watchers and not player.watchable:
            self.audience.disperse()
        if not player.present:
            self.session.return_to_lobby()

    def vacate(self) -> None:
        host = self.host
        self.session.seat = None
        self.audience.disperse()
        del host.seats[self.player]
        host.catch_up()
        host.world.abandon(self.player)
        host.wake()
