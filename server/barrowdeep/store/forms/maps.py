"""Which remembered maps go into a checkpoint. They are large, and so are allowed to lag."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from barrowdeep.rules.floor import Floor
from barrowdeep.rules.space.memory import Memory
from barrowdeep.store.forms.characters import Row
from barrowdeep.store.forms.floors import save_memory
from barrowdeep.world.world import World

LAG = 14
"""A map waits this many turns, or up to twice as many so that not all fall in one checkpoint.

A turn is one try at a checkpoint, so a second or less. The world's own seconds would not do: they
stand still while nothing happens.
"""


@dataclass
class _FloorMaps:
    """By character id."""

    saved: dict[int, int | None]
    """A fingerprint of each map in the database, or None if it has not been written in this run."""
    due: dict[int, int] = field(default_factory=dict)
    visits: dict[int, int] = field(default_factory=dict)
    """How many had ended when it was last taken. To look at it again would unfold it."""


class MapKeeper:
    def __init__(self, world: World) -> None:
        self._turn = 0
        self._floors = WeakKeyDictionary(
            {floor: _FloorMaps(dict.fromkeys(floor.memories)) for floor in world.floors}
        )

    def next_turn(self) -> list[Floor]:
        """Returns the floors with a map that can wait no longer."""
        self._turn += 1
        return [
            floor
            for floor, maps in self._floors.items()
            if floor.players and maps.due and min(maps.due.values()) <= self._turn
        ]

    def changes(self, floor: Floor) -> tuple[list[Row], list[Row]]:
        """The rows to write, and to delete."""
        maps = self._floors.setdefault(floor, _FloorMaps({}))
        present = {player.id for player in floor.players}
        written = []
        for who, memory in floor.memories.items():
            if who not in present:
                if maps.visits.get(who, 0) == memory.visits:
                    continue
                maps.visits[who] = memory.visits
            # Where every turn is counted, finding the way again would not be free.
            elif (
                "turn_based" not in floor.laws
                and maps.due.setdefault(who, self._turn + LAG + who % LAG) > self._turn
            ):
                continue
            maps.due.pop(who, None)
            if maps.saved.get(who) != (fingerprint := _fingerprint(memory)):
                written.append(_key(floor, who) | {"body": save_memory(floor, memory)})
                maps.saved[who] = fingerprint
        forgotten = maps.saved.keys() - floor.memories.keys()
        for who in forgotten:
            del maps.saved[who]
            maps.visits.pop(who, None)
        return written, [_key(floor, who) for who in forgotten]


def _fingerprint(memory: Memory) -> int:
    piles = [(cell, it.kind.id, it.amount, it.more) for cell, it in memory.piles.items()]
    return hash((bytes(memory.terrain), *piles))


def _key(floor: Floor, character_id: int) -> Row:
    return {"floor_serial": floor.serial, "character_id": character_id}
