"""Running a world in real time, and getting its news to the players."""

from __future__ import annotations

import asyncio
import logging
from heapq import heappop, heappush
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from barrowdeep.net.answers import ladder_of, leaderboard_of
from barrowdeep.net.chat import Talk
from barrowdeep.net.keeper import Keeper
from barrowdeep.net.sockets.sharing import SharedReading
from barrowdeep.net.strain import Strain
from barrowdeep.rules.player import Player
from barrowdeep.view.words.lines import announcement_text
from barrowdeep_protocol.commands import Command
from barrowdeep_protocol.common import Message
from barrowdeep_protocol.replies import Chat
from barrowdeep_protocol.requests import AskLadder, AskRuns

if TYPE_CHECKING:
    from barrowdeep.net.seat import Seat
    from barrowdeep.net.session import Session

log = logging.getLogger(__name__)

PULSE = 0.005
"""The timer wakes no more often than this. Commands do not wait for it."""
STALL = 1.0
"""Falling further behind than this is time the world skips, not time monsters get for free."""
RECLAIM_SECONDS = 600


class Host:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self.world = keeper.world
        self.saver = keeper.saver
        self.embargo = self.saver.embargo
        self.saver.on_pause = self._on_pause
        self.seats: dict[Player, Seat] = {}
        keeper.seated = self.seats
        self.talk = Talk(self)
        self.rankings: dict[type, SharedReading[Message]] = {
            AskLadder: SharedReading(lambda: ladder_of(keeper)),
            AskRuns: SharedReading(lambda: leaderboard_of(keeper)),
        }
        self.sessions: set[Session] = set()
        """Those logged in, playing or not."""
        self._timed = keeper.vitals.actions.add
        self._loop = asyncio.get_running_loop()
        self._epoch = monotonic() - self.world.now
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = inf
        self._arrived: list[tuple[Seat, Command]] = []
        self.strain = Strain()
        self._waiting: list[tuple[float, int, Seat]] = []
        """A heap of the seats that have news, by when each was last shown."""

    def catch_up(self) -> None:
        """Brings the world to the present. Call before changing it, and `wake` after.

        It also runs the commands that have arrived, so any seat may be gone afterwards.
        """
        world = self.world
        self.run_commands()
        if self.saver.paused:
            return
        now = monotonic() - self._epoch
        if (
            now - world.now > STALL
            and now - (due := max(world.now, world.agenda.next_time())) > STALL
        ):
            self._epoch += now - due
            now = due
        world.advance(now)

    def command(self, seat: Seat, command: Command) -> None:
        """It runs as soon as the other sockets that are ready have been read.

        Doing one kind of work at a time keeps its code in the processor's cache.
        """
        if not self._arrived:
            self._loop.call_soon(self.run_commands)
        self._arrived.append((seat, command))

    def run_commands(self) -> None:
        """Those that have arrived. Call before doing anything else that a client asks."""
        if not (arrived := self._arrived):
            return
        self._arrived = []
        began, world = monotonic(), self.world
        self.catch_up()
        for seat, command in arrived:
            try:
                world.command(seat.player, command)
            except Exception as failure:
                seat.session.explain(failure)
        for seat in dict(arrived):
            if seat.session.seat is seat:
                world.news.pop(seat.player, None)
                seat.show()
        self.wake()
        self._timed(monotonic() - began, len(arrived))

    def wake(self) -> None:
        """Sees that the timer will ring for whatever is due, or is waiting to be shown."""
        world = self.world
        soonest = world.now + PULSE
        if self._timer_due <= soonest or self.saver.paused:
            return
        has_news = world.news or world.announcements or self._waiting
        due = soonest if has_news else max(soonest, world.agenda.next_time())
        if due < self._timer_due:
            if self._timer:
                self._timer.cancel()
            self._timer_due = due
            self._timer = self._loop.call_later(due - world.now, self._pulse)

    def _pulse(self) -> None:
        self._timer, self._timer_due = None, inf
        try:
            self.catch_up()
            self._publish()
        finally:
            self.wake()

    def _publish(self) -> None:
        world = self.world
        seats, waiting = self.seats, self._waiting
        stale_before = world.now - self.strain.bystander_gap
        told = [seats[player] for player in world.news if player in seats]
        world.news.clear()
        for seat in told:
            if seat.shown_at <= stale_before or len(seat.player.queue) < seat.queued:
                seat.show()
            elif not seat.has_news:
                seat.has_news = True
                heappush(waiting, (seat.shown_at, id(seat), seat))
        while waiting and waiting[0][0] <= stale_before:
            shown_at, _, seat = heappop(waiting)
            # Its own command may have earned it a frame meanwhile.
            if seat.has_news and seat.shown_at == shown_at and seat.session.seat is seat:
                seat.show()
        while world.announcements:
            # Held once for all, so that nobody's frames queue behind it.
            self.embargo.send(
                self._announce, announcement_text(world.announcements.pop(0)).encode()
            )

    def _announce(self, words: bytes) -> None:
        log.info("%(announcement)s", {"announcement": words.decode()})
        self.talk.announce(Chat(words.decode()))

    def sessions_of(self, account_id: int) -> list[Session]:
        return [it for it in self.sessions if it.account and it.account.id == account_id]

    def _on_pause(self, paused: bool) -> None:
        self._epoch = monotonic() - self.world.now
        for session in list(self.sessions):
            session.tell_pause()
        self.wake()

    async def keep_reclaiming(self) -> None:
        while True:
            try:
                self.catch_up()
                await self.keeper.reclaim_overdue_artifacts()
            except Exception:
                log.exception("Overdue artifacts could not be reclaimed")
            self.wake()
            await asyncio.sleep(RECLAIM_SECONDS)

    async def stop(self) -> None:
        """Call once no connection is left."""
        if self._timer:
            self._timer.cancel()
        self._timer_due = -inf
        for player in list(self.world.characters.values()):
            self.world.withdraw(player)
        await self.saver.commit()
