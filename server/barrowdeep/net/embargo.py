"""Keeping a milestone from players until it is saved, while those far from it play on."""

from collections.abc import Callable

from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.world.company.parties import members_in_play
from barrowdeep.world.world import World

Sink = Callable[[bytes], None]


class Embargo:
    """All for a player comes through here, but for word that the server is paused or busy.

    Each sink gets its messages in order.
    """

    def __init__(self, world: World, on_hold: Callable[[], None]) -> None:
        self._world = world
        self._on_hold = on_hold
        self._being_saved: set[Player | Floor | World] = set()
        """The witnesses of the milestones in the checkpoint that is being written."""
        self._held: list[tuple[Sink, bytes]] = []
        self._covered = 0
        """How many of those need nothing but that checkpoint."""
        self._blocked: set[Sink] = set()
        """Those with something held, behind which even their frames must wait."""

    def send(self, sink: Sink, data: bytes) -> None:
        """For what may tell of anything, such as an answer: it waits for any milestone."""
        if self._being_saved or self._world.journal.witnesses:
            self._hold(sink, data)
        else:
            sink(data)

    def show(self, player: Player, sink: Sink, data: bytes) -> None:
        """For what a character sees and hears: it waits only for a milestone near it."""
        if (self._being_saved or self._world.journal.witnesses) and (
            sink in self._blocked or self._is_near(player)
        ):
            self._hold(sink, data)
        else:
            sink(data)

    def _is_near(self, player: Player) -> bool:
        """A witness may have changed floors, or joined a party, since."""
        floor, party = player.floor, player.party
        near = [player, floor, *floor.players]
        if party:
            near += members_in_play(self._world, party)
        return not (
            self._being_saved.isdisjoint(near) and self._world.journal.witnesses.isdisjoint(near)
        )

    def _hold(self, sink: Sink, data: bytes) -> None:
        self._held.append((sink, data))
        self._blocked.add(sink)
        self._on_hold()

    def seal(self) -> None:
        """Nothing will be saved again, so nothing more may be shown."""
        # The world itself is there so that answers wait even if it has no floor.
        self._being_saved.update((self._world, *self._world.floors))

    def cover(self) -> None:
        """Call just before a checkpoint is taken."""
        self._being_saved |= self._world.journal.witnesses
        self._covered = len(self._held)

    def lift(self) -> None:
        """That checkpoint is committed. What came since waits on, if there is a newer milestone."""
        free = self._covered if self._world.journal.witnesses else len(self._held)
        freed, self._held = self._held[:free], self._held[free:]
        self._being_saved, self._covered = set(), 0
        self._blocked = {sink for sink, _ in self._held}
        for sink, data in freed:
            sink(data)
