"""What must hold of a world between any two actions."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from barrowdeep.bench.player.ledger import Ledger, containers_of, purses_of
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items.containers import Container
from barrowdeep.rules.player import Player
from barrowdeep.world.world import World


def custody_faults(
    world: World, containers: Iterable[Container], players: Iterable[Player]
) -> Iterator[str]:
    """Every item is in one place, and the registry names that place for each artifact."""
    ids: Counter[int] = Counter()
    sites: dict[str, list[tuple[int | None, int | None]]] = {}
    for container in containers:
        for item in container.items:
            ids[item.id] += 1
            if not 0 < item.count <= item.stack_limit:
                yield f"a stack of {item.count} {item.kind.id}"
            if item.artifact and not item.artifact.many:
                site = container.site
                where = (None, site.serial) if isinstance(site, Floor) else (site.id, None)
                sites.setdefault(item.artifact.id, []).append(where)
    yield from (f"item {item} is in {count} places" for item, count in ids.items() if count > 1)
    for name, record in world.artifacts.records.items():
        registered = [] if record.state == "pool" else [(record.holder, record.floor)]
        if sites.get(name, []) != registered:
            yield f"the registry is wrong about {name}"
    for player in players:
        slots = [item.worn for item in player.pack.items if item.worn]
        if len(slots) != len(set(slots)):
            yield f"{player.name} wears two things in one slot"
        if sum(not (it.worn or it.category.roomless) for it in player.pack.items) > (
            player.pack.capacity or 0
        ):
            yield f"{player.name} has an overfull pack"
        if player.gold < 0:
            yield f"{player.name} has {player.gold} gold"


def floor_faults(floor: Floor) -> Iterator[str]:
    where = f"on {floor.place.id}:{floor.depth}"
    for cell, actor in floor.actors.items():
        terrain = floor.terrain_at(cell)
        name = actor.name if isinstance(actor, Player) else type(actor).__name__.lower()
        if actor.cell != cell or not actor.present:
            yield f"{name} is not where the floor has it, {where}"
        # A monster caught by falling rock stays under it until its next move.
        buried = not isinstance(actor, Player) and terrain.hardness and actor.hp < actor.max_hp
        crossable = terrain.passable or terrain.crossed_with or terrain.passage
        if not (crossable or "passes_walls" in actor.traits or buried):
            yield f"{name} is in {terrain.name} {where}"
    if not all(pile.items for pile in floor.piles.values()):
        yield f"an empty pile is kept {where}"


class Auditor(logging.Handler):
    """Collects broken invariants, and the exceptions that the world logs and survives."""

    def __init__(self, world: World) -> None:
        super().__init__(logging.ERROR)
        self.world = world
        self.faults: list[str] = []
        self._ledger = Ledger(world)
        self._standing: set[str] = set()

    @contextmanager
    def watching(self) -> Iterator[None]:
        log = logging.getLogger("barrowdeep")
        log.addHandler(self)
        try:
            with self._ledger.kept():
                yield
        finally:
            log.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
        self._note(record.getMessage() + cause)

    def audit(self) -> None:
        world, players = self.world, purses_of(self.world)
        found = {
            *custody_faults(world, containers_of(world.floors, players), players),
            *(fault for floor in world.floors for fault in floor_faults(floor)),
        }
        for fault in [*sorted(found - self._standing), *self._ledger.discrepancies()]:
            self._note(fault)
        self._standing = found

    def _note(self, fault: str) -> None:
        self.faults.append(f"at {self.world.now:.1f} s: {fault}")
