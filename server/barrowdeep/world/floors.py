"""The floors that exist: making them when someone arrives, and discarding them when left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from barrowdeep.content.places import Dungeon, Town
from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.generation.town import make_town_floor
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody, shops
from barrowdeep.rules.player import Player
from barrowdeep.rules.timing.clock import TURN
from barrowdeep.world.repopulation import Repopulation
from barrowdeep.world.runs import floor_dice

if TYPE_CHECKING:
    from barrowdeep.world.world import World


class Floors:
    def __init__(self, world: World) -> None:
        self.world = world
        self._floors: dict[tuple[str, int, int], Floor] = {}
        self._by_serial: dict[int | None, Floor] = {}
        self.repopulation = Repopulation(world.content.tuning.repopulation_seconds)

    def __iter__(self) -> Iterator[Floor]:
        return iter(self._floors.values())

    def __len__(self) -> int:
        return len(self._floors)

    def with_serial(self, serial: int | None) -> Floor | None:
        return self._by_serial.get(serial)

    def at(self, place: Town | Dungeon, depth: int = 0, arrivals: Sequence[Player] = ()) -> Floor:
        """The floor that everyone at that depth shares, made now if there is none."""
        owner = arrivals[0].id if arrivals and "private" in place.laws else 0
        if not (floor := self._floors.get((place.id, depth, owner))):
            floor = self.make(place, depth, arrivals)
            floor.owner = owner
            self.add(floor)
        return floor

    def make(self, place: Town | Dungeon, depth: int, arrivals: Sequence[Player]) -> Floor:
        world = self.world
        world.last_floor_serial += 1
        run = arrivals[0].run if arrivals else None
        rng = floor_dice(run, depth) if run else Random(world.rng.getrandbits(64))
        if isinstance(place, Town):
            return make_town_floor(world, world.last_floor_serial, place, rng)
        plenty = self.repopulation.share(place, depth, arrivals, world.now)
        floor = make_dungeon_floor(
            world, world.last_floor_serial, place, depth, rng, arrivals, world.now, plenty
        )
        floor.made_at = world.now
        if "exp_from_treasure" not in floor.laws:
            floor.exp_percent += world.chronicle.claim_neglect(floor.tuning, place, world.now)
        for stock in floor.shops.values():
            shops.turn_over(stock)
        return floor

    def add(self, floor: Floor) -> None:
        self._floors[floor.place.id, floor.depth, floor.owner] = self._by_serial[floor.serial] = (
            floor
        )
        self.world.journal.floors[floor] = None
        if floor.depth:
            self.plan_expiry(floor)
            self._plan_restocking(floor)
        else:
            self._tend_town(floor, only_bare_shops=True)

    def replace(self, old: Floor, new: Floor) -> None:
        self.discard(old)
        self.add(new)

    def exists(self, floor: Floor) -> bool:
        return self._floors.get((floor.place.id, floor.depth, floor.owner)) is floor

    def hold_time(self, floor: Floor) -> float:
        """Until when a floor is kept for someone who logs out or dies on it now."""
        return self.world.now + floor.tuning.held_floor_seconds_per_depth * floor.depth

    def hold(self, floor: Floor, player: Player) -> None:
        """Keeps a dungeon floor for a character who has reason to come back to it."""
        if floor.depth and "turn_based" not in floor.laws:
            floor.holds[player.id] = self.hold_time(floor)

    def note_arrival(self, floor: Floor, player: Player) -> None:
        """Also forgets those long gone: a busy floor never expires, and has no end of visitors."""
        now = self.world.now
        floor.holds = {who: until for who, until in floor.holds.items() if until > now}
        if not player.ghost:
            # A ghost has yet to come back for its belongings.
            floor.holds.pop(player.id, None)
        here = [*floor.players, *(leaver for leaver, _ in floor.departures)]
        for who in floor.memories.keys() - {other.id for other in here}:
            memory = floor.memories[who]
            if memory.left_at is None:
                memory.left_at = now
            elif who not in floor.holds and now - memory.left_at > floor.tuning.map_memory_seconds:
                del floor.memories[who]
            else:
                memory.fold()

    def note_leaving(self, floor: Floor, player: Player) -> None:
        if floor.depth:
            floor.memories[player.id].left_at = self.world.now
            self.repopulation.note_leaving(player, self.world.now)
        else:
            # A town is always known whole.
            del floor.memories[player.id]

    def plan_expiry(self, floor: Floor) -> None:
        """Call when a floor has become empty. One that waits for its player never expires."""
        if floor.depth and "turn_based" not in floor.laws:
            grace = 0 if floor.owner else floor.tuning.empty_floor_seconds
            time = max([self.world.now + grace, *floor.holds.values()])
            self.world.agenda.set(
                ("expire", floor.serial), time, partial(self._expire, floor.serial)
            )

    def waiting_for(self, player: Player) -> Floor | None:
        """The floor that it was last on, if that waits for it."""
        where = player.whereabouts
        floor = self._floors.get((where.place, where.depth, player.id))
        return floor if floor and "turn_based" in floor.laws and not floor.players else None

    def shelve(self, floor: Floor) -> None:
        """Lets go of a floor that is discarded, or saved and to be read again with its owner."""
        del self._floors[floor.place.id, floor.depth, floor.owner], self._by_serial[floor.serial]
        floor.release()

    def _expire(self, serial: int) -> None:
        # By serial, so that a cancelled timer does not keep a discarded floor in memory.
        floor = self.with_serial(serial)
        if floor and not floor.players:
            self.discard(floor)

    def discard(self, floor: Floor) -> None:
        dismantle(floor)
        self.shelve(floor)
        journal = self.world.journal
        journal.floors.pop(floor, None)
        journal.expired_floors.append(floor.serial)

    def _plan_restocking(self, floor: Floor) -> None:
        """A dungeon's town that is never empty would otherwise be sold out for good."""
        if floor.shops:
            time = self.world.now + floor.tuning.shop_turnover_seconds
            self.world.agenda.set(
                ("tend", floor.serial), time, partial(self._restock, floor.serial)
            )

    def _restock(self, serial: int) -> None:
        if floor := self.with_serial(serial):
            self._plan_restocking(floor)
            self.world.journal.floors[floor] = None
            for stock in floor.shops.values():
                shops.turn_over(stock)

    def _tend_town(self, floor: Floor, only_bare_shops: bool = False) -> None:
        world, tuning = self.world, floor.tuning
        world.agenda.set(
            ("tend", floor.serial),
            world.now + tuning.shop_turnover_seconds,
            partial(self._tend_town, floor),
        )
        world.journal.floors[floor] = None
        for stock in floor.shops.values():
            if not (only_bare_shops and stock.items):
                shops.turn_over(stock)
        swept_before = floor.clock.now - tuning.litter_seconds / tuning.turn_seconds * TURN
        for pile in list(floor.piles.values()):
            for item in pile.items if pile.touched < swept_before else ():
                custody.destroy(item, pile)
