"""One floor: its terrain, who and what stands where, and who gets to see each change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import InitVar, dataclass, field
from functools import cache
from random import Random
from typing import Literal

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Challenge, Dungeon, Prize, Terrain, Town
from barrowdeep.content.tuning import Tuning
from barrowdeep.content.vocabulary import Law
from barrowdeep.grid.grid import (
    DOOR,
    FROM_TERRAIN,
    IN_LINE,
    LIT,
    OCCUPIED,
    OPAQUE,
    PILE,
    SEEN,
    SOLID,
    Bytes,
    Grid,
)
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Event, Fact
from barrowdeep.rules.items.containers import Container, Pile, Stock
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Departure, Realm
from barrowdeep.rules.space.memory import Memory
from barrowdeep.rules.space.sight import Sight
from barrowdeep.rules.timing.clock import Alarm, Clock, Duty
from barrowdeep_protocol.frames import Feeling

Pace = Literal["normal", "slowed", "hurried", "patient"]
_MOST_FLASHES = 8


@cache
def _terrain_flags(content: Content) -> Bytes:
    return np.array(
        [
            OPAQUE * kind.opaque | SOLID * (not kind.passable) | DOOR * bool(kind.opens_to)
            for kind in content.palette
        ],
        np.uint8,
    )


def make_grid(content: Content, width: int, terrain: Bytes, lit: Bytes, rooms: Bytes) -> Grid:
    """`lit` is 1 on lit squares and 0 elsewhere."""
    return Grid(width, terrain, _terrain_flags(content)[terrain] | lit * np.uint8(LIT), rooms)


def turn_seconds(tuning: Tuning, depth: int) -> float:
    span = tuning.deep_turn_depth - tuning.turn_lengthens_from
    share = min(1, max(0, (depth - tuning.turn_lengthens_from) / span))
    return tuning.turn_seconds + share * (tuning.deep_turn_seconds - tuning.turn_seconds)


# With this many attributes in a dictionary, Python could not speed up its method calls.
@dataclass(slots=True, weakref_slot=True, eq=False, repr=False)
class Floor:
    realm: Realm
    serial: int
    """Never reused, unlike the place and depth."""
    place: Town | Dungeon
    depth: int
    grid: Grid
    rng: Random
    tick: InitVar[int] = 0

    feeling: Feeling = "boring"
    commanding: bool = False
    """Whether it was made with a boss on it."""
    owner: int = 0
    """The id of the character it is private to."""
    made_at: float = 0.0
    plenty: float = 1
    """The share of its usual monsters and treasure that it was made with. It is not saved."""
    start: int | None = None
    """Where travellers arrive, if no stairs lead back."""
    sites: dict[int, str] = field(default_factory=dict)
    """On the overland, the town or dungeon at each square that has one."""
    expected: Sequence[Player] = ()
    """While it is being made, those it is made for."""
    pace: Pace = "normal"
    brood: int = 0
    """How many monsters have been bred here."""
    holds: dict[int, float] = field(default_factory=dict)
    """Until when the floor is kept for each character who logged out or died on it."""

    actors: dict[int, Actor] = field(default_factory=dict)
    players: list[Player] = field(default_factory=list)
    monsters: dict[Monster, None] = field(default_factory=dict)
    astir: dict[Monster, None] = field(default_factory=dict)
    """The monsters on the clock, and any that have changed or gone since they were last saved."""
    memories: dict[int, Memory] = field(default_factory=dict)
    """By character id."""
    departures: list[tuple[Player, Departure]] = field(default_factory=list)
    """Players who have left and wait for the world to put them somewhere."""

    piles: dict[int, Pile] = field(default_factory=dict)
    shops: dict[str, Stock] = field(default_factory=dict)
    hidden: dict[int, Terrain] = field(default_factory=dict)
    """What secret doors and unfound traps really are. The grid holds only the disguise."""
    locks: dict[int, int] = field(default_factory=dict)
    """For closed doors: how hard to pick if positive, how stuck if negative."""
    enclosed: set[int] = field(default_factory=set)
    """Squares of vaults and pits, where nobody arrives by magic."""
    contents_version: int = 0
    """Counts changes to the five above, and to the laws, for saving."""

    content: Content = field(init=False)
    tuning: Tuning = field(init=False)
    clock: Clock = field(init=False)
    theme: Town | Dungeon = field(init=False)
    """Whose ground, walls and inhabitants it has."""
    laws: frozenset[Law] = field(init=False)
    exp_percent: int = field(init=False)
    calm_step: float = field(init=False)
    """The turns that a step takes with no enemy about."""
    wander_alarm: Alarm = field(init=False)
    pursuit_alarm: Alarm = field(init=False)
    _palette: Sequence[Terrain] = field(init=False)
    _near_traps: set[int] | None = None
    _near_fountains: set[int] | None = None
    _water: list[int] | None = None

    def __post_init__(self, tick: int) -> None:
        content, place = self.realm.content, self.place
        self.content, self.tuning, self._palette = content, content.tuning, content.palette
        self.clock = Clock(turn_seconds(self.tuning, self.depth), tick)
        self.theme, self.laws = place, place.laws
        self.exp_percent = place.exp_percent if isinstance(place, Dungeon) else 100
        self.calm_step = 1 if "turn_based" in self.laws else 1 / self.tuning.calm_step_factor
        self.wander_alarm, self.pursuit_alarm = Alarm(Duty.WANDER, self), Alarm(Duty.PURSUE, self)

    @property
    def challenge(self) -> Challenge | None:
        return self.place.challenge if isinstance(self.place, Dungeon) else None

    @property
    def prize(self) -> Prize | None:
        return self.place.prize if isinstance(self.place, Dungeon) else None

    def impose(self, laws: frozenset[Law]) -> None:
        for law in sorted(laws - self.laws):
            for player in self.players:
                player.tell(Fact.LAW, text=law)
        self.laws |= laws
        self.contents_version += 1

    # Terrain.

    def terrain_at(self, cell: int) -> Terrain:
        return self._palette[self.grid.terrain[cell]]

    def cells_where(self, suits: Callable[[Terrain], object]) -> list[int]:
        wanted = np.array([bool(suits(kind)) for kind in self._palette])
        cells: list[int] = np.flatnonzero(wanted[self.grid.terrain_array]).tolist()
        return cells

    def entrance_at(self, cell: int) -> str | None:
        return self.sites.get(cell) or self.terrain_at(cell).leads_to

    def entrance_to(self, place_id: str) -> int | None:
        sites = [cell for cell, site in self.sites.items() if site == place_id]
        return next(iter(sites or self.cells_where(lambda kind: kind.leads_to == place_id)), None)

    @property
    def water_squares(self) -> list[int]:
        if self._water is None:
            self._water = self.cells_where(lambda kind: kind.water and kind.passable)
        return self._water

    @property
    def healing_squares(self) -> set[int]:
        if self._near_fountains is None:
            fountains = self.cells_where(lambda kind: kind.healing)
            self._near_fountains = {near for at in fountains for near in self.grid.box(at, 1)}
        return self._near_fountains

    def set_terrain(self, cells: Iterable[int], terrain_id: str) -> None:
        """Also ends any secret or lock there."""
        grid, number = self.grid, self.content.terrain_number[terrain_id]
        cells = list(cells)
        bits = int(_terrain_flags(self.content)[number])
        for cell in cells:
            grid.terrain[cell] = number
            grid.flags[cell] = grid.flags[cell] & ~FROM_TERRAIN | bits
            if self.hidden.pop(cell, None) or cell in self.locks:
                self.locks.pop(cell, None)
                self.contents_version += 1
                self._near_traps = None
        self._cells_changed(cells)

    def hide(self, cell: int, terrain: Terrain) -> None:
        self.hidden[cell] = terrain
        self.contents_version += 1
        self._near_traps = None

    def is_near_hidden_trap(self, cell: int) -> bool:
        if self._near_traps is None:
            radius = self.tuning.danger_sense_radius
            traps = (at for at, terrain in self.hidden.items() if terrain.trap)
            self._near_traps = {near for at in traps for near in self.grid.box(at, radius)}
        return cell in self._near_traps

    def set_light(self, cells: list[int], lit: bool) -> None:
        flags = self.grid.flags
        for cell in cells:
            flags[cell] = flags[cell] & ~LIT | LIT * lit
        self._cells_changed(cells)

    def _cells_changed(self, cells: list[int]) -> None:
        self.grid.version += 1
        for player in self.players:
            view = player.sight.view
            if any(view[cell] & IN_LINE for cell in cells):
                player.sight.look()
                player.notify()

    def is_plain(self, cell: int) -> bool:
        """Whether it is open ground with no feature, shown or hidden."""
        kind = self.terrain_at(cell)
        special = (
            kind.stairs
            or kind.shop
            or kind.locker
            or kind.house
            or kind.effects
            or kind.closes_to
            or kind.healing
        )
        return kind.passable and not (special or kind.ward or cell in self.hidden)

    # Items.

    def pile_at(self, cell: int) -> Pile:
        return self.piles.get(cell) or Pile(self, cell)

    def containers(self) -> list[Container]:
        """All that hold items here, but for players' packs."""
        packs = [monster.pack for monster in self.monsters]
        return [*self.piles.values(), *self.shops.values(), *packs]

    def shop_at(self, cell: int) -> Stock | None:
        return self.shops.get(self.terrain_at(cell).shop or "") if self.shops else None

    def pile_changed(self, pile: Pile) -> None:
        cell = pile.cell
        if pile.items:
            self.piles[cell] = pile
            self.grid.flags[cell] |= PILE
        else:
            self.piles.pop(cell, None)
            self.grid.flags[cell] &= ~PILE
        self.contents_version += 1
        for player in self.players:
            if player.sight.sees_cell(cell):
                player.sight.glimpse(cell)
                player.notify()

    # Actors.

    def add_monster(self, monster: Monster, cell: int) -> None:
        self.monsters[monster] = self.astir[monster] = None
        if monster.kind.unique and "own_uniques" not in self.laws:
            self.realm.live_uniques.add(monster.kind.id)
        self._arrive(monster, cell)
        if self.players:
            self.rouse(monster)
        else:
            self.doze(monster)

    def add_player(self, player: Player, cell: int) -> None:
        self._arrive(player, cell)
        if player.id not in self.memories:
            self.memories[player.id] = Memory(bytearray(self.grid.size))
        self.memories[player.id].visits += 1
        band = player.band
        player.sight = band.sight_for(player) if band else Sight(player, self.memories[player.id])
        self.players.append(player)
        self._look_about(player)

    def _arrive(self, actor: Actor, cell: int) -> None:
        actor.floor, actor.present = self, True
        self._put(actor, cell)
        self._shown_moving(actor, cell, cell)

    def remove(self, actor: Actor) -> None:
        """A monster is gone for good, with whatever it still carries."""
        if isinstance(actor, Player):
            if actor.band and actor is actor.leader:
                actor.band.withdraw()
            actor.whereabouts = actor.position()
            self.players.remove(actor)
            for alarm in (actor.act_alarm, actor.recover_alarm, actor.consume_alarm):
                alarm.cancel()
            actor.queue.clear()
            actor.stop()
            actor.foe = None
            actor.touch()
        elif isinstance(actor, Monster):
            del self.monsters[actor]
            self.astir[actor] = None
            actor.release()
            if "own_uniques" not in self.laws:
                self.realm.live_uniques.discard(actor.kind.id)
        actor.present = False
        lamp = self.grid.lamps[actor.cell]
        self._vacate(actor.cell)
        for player in self.players:
            sight = player.sight
            if actor in sight.in_line or actor in sight.sensed or player.figures.senses:
                sight.in_line.pop(actor, None)
                sight.sensed.pop(actor, None)
                sight.stale |= lamp > 0
                player.notify()

    def depart(self, player: Player, departure: Departure) -> None:
        if player.band:
            if not player.band.departs(player, departure):
                return
            player = player.leader
        self.remove(player)
        self.departures.append((player, departure))

    def _vacate(self, cell: int) -> None:
        grid = self.grid
        del self.actors[cell]
        grid.flags[cell] &= ~OCCUPIED
        grid.lamps[cell] = grid.ears[cell] = 0

    def move(self, actor: Actor, cell: int) -> None:
        """To a free square, or changing places with whoever is there."""
        origin = actor.cell
        self._vacate(origin)
        if other := self.actors.get(cell):
            self._vacate(cell)
            self._put(other, origin)
        self._put(actor, cell)
        if other:
            self._moved(other, cell)
        self._moved(actor, origin)

    def _put(self, actor: Actor, cell: int) -> None:
        actor.cell = cell
        self.actors[cell] = actor
        self.grid.flags[cell] |= OCCUPIED

    def _moved(self, actor: Actor, origin: int) -> None:
        self._shown_moving(actor, origin, actor.cell)
        if isinstance(actor, Monster):
            if actor.alarm.entry is None:
                self.rouse(actor)
        elif isinstance(actor, Player):
            self._look_about(actor)

    def _look_about(self, player: Player) -> None:
        self.grid.lamps[player.cell] = self._lamp_of(player)
        player.sight.look()
        player.sight.alert_listeners()
        player.touch()

    def _lamp_of(self, actor: Actor) -> int:
        # Towns are lit throughout, so there a crowd's steps need not make everyone look again.
        return actor.figures.light if self.depth and isinstance(actor, Player) else 0

    def _shown_moving(self, actor: Actor, origin: int, cell: int) -> None:
        for player in self.players:
            if player is actor:
                continue
            sight = player.sight
            if sight.view[cell] & IN_LINE:
                sight.in_line[actor] = None
            elif sight.view[origin] & IN_LINE:
                sight.in_line.pop(actor, None)
            elif actor not in sight.sensed and not player.figures.senses:
                continue
            self.realm.news[player] = None
            if player.passers is not None:
                player.passers[actor] = None
            if self._lamp_of(actor):
                sight.stale = True

    def light_changed(self, player: Player) -> None:
        self._look_about(player)
        for other in player.sight.in_line:
            if isinstance(other, Player):
                other.sight.stale = True
                other.notify()

    def looks_changed(self, actor: Actor) -> None:
        if isinstance(actor, Player):
            actor.touch()
        elif isinstance(actor, Monster):
            self.astir[actor] = None
        for player in self.players:
            if (
                actor in player.sight.in_line
                or actor in player.sight.sensed
                or player.figures.senses
            ):
                player.notify()

    def rouse(self, monster: Actor) -> None:
        """Puts a monster on the clock."""
        if isinstance(monster, Monster) and monster.alarm.entry is None:
            self.grid.ears[monster.cell] = 0
            self.astir[monster] = None
            self.clock.set_on_beat(monster.alarm, monster.period)

    def doze(self, monster: Monster) -> None:
        """Takes a monster off the clock until a player comes near."""
        monster.alarm.cancel()
        self.grid.ears[monster.cell] = monster.notice

    def release(self) -> None:
        """Of a floor that is done with: frees it now, not at some long pause of the collector."""
        for monster in self.monsters:
            monster.release()
        for held in (self.monsters, self.astir, self.actors, self.piles, self.shops):
            held.clear()
        self.clock.clear()
        self.wander_alarm.release()
        self.pursuit_alarm.release()

    # Telling.

    def show(
        self,
        fact: Fact,
        actor: Actor,
        target: Actor | None = None,
        item: Item | None = None,
        amount: int = 0,
        text: str = "",
    ) -> None:
        """Tells the players it concerns; or, if it concerns none, those who see it."""
        concerned = [who for who in (actor, target) if isinstance(who, Player) and who.present]
        for player in concerned or self.witnesses(actor):
            sees = player.sight.sees
            seen = sees(actor), target is None or sees(target)
            player.inbox.append(Event(fact, actor, target, item, amount, text, *seen))
            player.notify()

    def flash(self, cells: list[int], element: str | None) -> None:
        for player in self.players:
            view = player.sight.fresh_view()
            seen = [cell for cell in cells if view[cell] & SEEN]
            if seen and len(player.flashes) < _MOST_FLASHES:
                player.flashes.append((seen, element))
                player.notify()

    def witnesses(self, actor: Actor) -> list[Player]:
        return [player for player in self.players if player.sight.sees(actor)]

    def reveal_nature(self, monster: Monster, what: str) -> None:
        """Whoever sees a monster do something learns that its kind does that, if they can tell."""
        for player in self.witnesses(monster):
            if "hallucinating" not in player.traits:
                player.knowledge.notice(monster.kind, what)
                player.touch()
