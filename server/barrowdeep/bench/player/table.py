"""A world on a stepped clock, with bots seated at it in place of connections."""

from collections.abc import Callable
from math import inf
from random import Random
from zlib import crc32

from barrowdeep.bench.player.bot import Bot
from barrowdeep.content.catalogue import Content
from barrowdeep.net.answers import Question, answer
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath
from barrowdeep.view.lobby import entered
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.death import cause_text
from barrowdeep.world.world import World
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.commands import Cancel, Command
from barrowdeep_protocol.replies import Died, Error

SHORTEST_PAUSE = 1 / 30
"""Keeps a bot within the rate that a server allows a connection."""
LONGEST_ROUTINE = 120.0
"""A bot is asked again after this long, even if its character has not stopped."""


class Seat:
    def __init__(self, world: World, player: Player, bot: Bot) -> None:
        self.world = world
        self.player = player
        self.bot = bot
        self.deaths: list[str] = []
        self.digest = 0
        """Of every request and its time: two runs with the same one were the same game."""
        self.wake = world.now
        self._pause: float | None = None
        """While a command is unfinished, the pause that is to follow it."""
        self._seq = 0
        world.enter(player)
        self._viewer = Viewer(world, player)
        bot.hear(entered(player))

    @property
    def playing(self) -> bool:
        return self.player.present and not self.bot.done

    def attend(self) -> None:
        now, player = self.world.now, self.player
        if self._pause is not None and not (player.queue or player.routine):
            self.wake, self._pause = now + self._pause, None
        elif player.queue and player.hp < self.bot.state.vitals.hp:
            self.show()
            if self.bot.regrets():
                self._send(Cancel())
                self.wake = now
        if self.wake <= now:
            self._take_turn()

    def show(self) -> None:
        """Frames are differences, so one made late says all that those left out would have."""
        player = self.player
        if frame := self._viewer.frame():
            self.bot.hear(frame)
        if end := player.unreported_death:
            player.unreported_death = None
            died = isinstance(end, ByDeath)
            cause = cause_text(end.cause) if isinstance(end, ByDeath) else "retirement"
            self.deaths += [cause] * died
            self.bot.hear(Died(cause, player.lives, retired=not died))

    def _send(self, command: Command) -> None:
        self._seq = command.seq = self._seq + 1
        self.world.command(self.player, command)

    def _take_turn(self) -> None:
        world, player = self.world, self.player
        self.show()
        if not self.playing:
            self.wake, self._pause = inf, None
            return
        request, pause = self.bot.decide(world.now)
        self.wake, self._pause = world.now + LONGEST_ROUTINE, max(pause, SHORTEST_PAUSE)
        if isinstance(request, Command):
            self._send(request)
        elif isinstance(request, Question):
            reply = answer(world, player, request) or Error("refused", "You know nothing of that.")
            self.bot.hear(reply)  # type: ignore[arg-type]
        elif request:
            raise ValueError(f"{type(request).__name__} needs a real server")
        self.digest = crc32(encode((world.now, request)), self.digest)
        self.attend()


class Table:
    def __init__(self, content: Content, seed: int) -> None:
        self.world = World(content, Random(seed))
        self.seats: list[Seat] = []

    def seat(self, player: Player, bot: Bot) -> Seat:
        self.seats.append(Seat(self.world, player, bot))
        return self.seats[-1]

    @property
    def playing(self) -> bool:
        return any(seat.playing for seat in self.seats)

    def play(self, seconds: float, until: Callable[[], bool] | None = None) -> None:
        world, seats = self.world, self.seats
        end, next_time = world.now + seconds, world.agenda.next_time
        while world.now < end and not (until and until()):
            soonest = min([seat.wake for seat in seats])
            if soonest == inf:
                break
            world.advance(min(soonest, next_time(), end))
            for seat in seats:
                seat.attend()
