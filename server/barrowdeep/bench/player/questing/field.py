"""How a band's bot gets about, fights and looks after its own. Each plan yields its moves."""

from abc import ABC
from collections import deque
from collections.abc import Iterator

from barrowdeep.bench.player.bot import Bot, Move
from barrowdeep.content import effects as fx
from barrowdeep_protocol import bands, commands
from barrowdeep_protocol.common import STEPS, Direction
from barrowdeep_protocol.frames import ActorView, ItemView

Plan = Iterator[Move]
TURN_SECONDS = 0.5
_SEARCHED = 600
_ROOM_KEPT = 6


class Fieldcraft(Bot, ABC):
    @property
    def band(self) -> bands.BandView:
        return self.state.band or bands.BandView()

    @property
    def place(self) -> str:
        return self.state.floor.place if self.state.floor else ""

    @property
    def depth(self) -> int:
        return self.state.floor.depth if self.state.floor else 0

    @property
    def on_last_floor(self) -> bool:
        return self.state.floor is not None and self.depth == self.state.floor.last_depth

    def enemies(self) -> list[ActorView]:
        state = self.state
        monsters = (actor for actor in state.actors.values() if actor.kind)
        return sorted(monsters, key=lambda actor: state.distance(actor.cell))

    def carried(self, effect: type[fx.Effect]) -> ItemView | None:
        """Something in hand that is known to have that effect."""
        for item in self.state.pack:
            kind = self.content.items.get(item.kind or "")
            if kind and item.ready and any(isinstance(it, effect) for it in kind.effects):
                return item
        return None

    def square_named(self, name: str) -> int | None:
        state = self.state
        numbers = {number for number, kind in enumerate(state.terrain) if kind.name == name}
        return next((cell for cell, it in enumerate(state.cells) if it >> 1 in numbers), None)

    def way_to(self, goal: int) -> Direction | None:
        """The first step. Monsters and traps are walked round; friends give way."""
        state = self.state
        barred = {actor.cell for actor in state.actors.values() if actor.kind}
        first: dict[int, Direction | None] = {state.at: None}
        frontier = deque(first)
        while frontier and len(first) < _SEARCHED:
            cell = frontier.popleft()
            for direction, (dx, dy) in STEPS.items():
                near = cell + dy * state.width + dx
                if near == goal:
                    return first[cell] or direction
                kind = state.terrain_at(near)
                is_open = (kind.passable and kind.feature != "trap") or kind.feature == "door"
                if is_open and near not in first and near not in barred:
                    first[near] = first[cell] or direction
                    frontier.append(near)
        return None

    def fight(self) -> Plan:
        """Until nothing is left in view that can be got at."""
        state, floor, idle = self.state, self.state.floor, 0
        while state.floor is floor and not state.ghost and idle < 20:
            foes = self.enemies()
            if not (foes or self.band.battle):
                return
            potion = self.carried(fx.Heal)
            members = self.band.members
            is_losing = 3 * sum(it.hp for it in members) < sum(it.max_hp for it in members)
            if is_losing and (scroll := self.carried(fx.Recall)):
                yield Move(commands.Use(scroll.id))
            elif potion and 2 * state.vitals.hp < state.vitals.max_hp:
                yield Move(commands.Use(potion.id))
            elif foes and idle < 10 and self._hangs_back(foes[0]):
                idle += 1
                has_bow = any(item.fits == "bow" for item in state.equipment)
                yield Move(commands.Fire() if has_bow else commands.Wait(), TURN_SECONDS)
            elif foes and (way := self.way_to(foes[0].cell)):
                yield Move(commands.Walk(way))
            else:
                idle += 1
                yield Move(commands.Wait(), TURN_SECONDS)

    def _hangs_back(self, foe: ActorView) -> bool:
        """The frail and the hurt leave it to the others to close in."""
        toughest = max(member.max_hp for member in self.band.members)
        return self.state.distance(foe.cell) > 1 and 3 * self.state.vitals.hp < 2 * toughest

    def recover(self) -> Plan:
        """Raises the dead if the one in hand can, and rests if anyone needs it."""
        for _ in range(len(self.band.members)):
            scroll = self.carried(fx.Revive)
            if scroll and any(member.dead for member in self.band.members):
                yield Move(commands.Use(scroll.id))
        for member in self.band.members:
            if member.ailments and (cure := self.carried(fx.Cure)):
                yield Move(commands.Use(cure.id, ally=member.name))
        if self.band.in_hand and not next(it for it in self.band.members if not it.number).dead:
            yield Move(bands.Direct(0))
        if any(
            not it.dead and (4 * it.hp < 3 * it.max_hp or 2 * it.mana < it.max_mana)
            for it in self.band.members
        ):
            yield Move(commands.Rest())

    def walk_to(self, cell: int | None) -> Plan:
        """Gives up on leaving the floor, or on getting no further."""
        state, floor, stuck = self.state, self.state.floor, 0
        while cell is not None and state.floor is floor and state.at != cell and stuck < 4:
            before = state.at
            yield Move(commands.GoTo(state.xy(cell)))
            if state.floor is floor and self.depth:
                yield from self.fight()
            stuck = stuck + 1 if state.at == before else 0

    def gather(self, tried: set[int]) -> Plan:
        state, floor = self.state, self.state.floor
        while state.floor is floor and (cells := state.piles.keys() - tried):
            cell = min(cells, key=state.distance)
            tried.add(cell)
            yield from self.walk_to(cell)
            for _ in range(10):
                if state.at == cell and any(item.chest for item in state.underfoot):
                    yield Move(commands.Open())
            for item in list(state.underfoot):
                # An artifact looks like any weapon until it is picked up, so room is kept for one.
                spare = 0 if item.fits in ("weapon", "neck") and self.on_last_floor else _ROOM_KEPT
                if not item.chest and len(state.pack) < state.pack_size - spare:
                    yield Move(commands.PickUp(item.id))
