"""All that the parts of the bot's mind share: where it is, what it has, and whom it faces."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from barrowdeep.bench.player.adventurer.chart import Chart, Footing
from barrowdeep.bench.player.adventurer.kit import Kit
from barrowdeep.bench.player.bot import Orders
from barrowdeep.content.catalogue import Content
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon
from barrowdeep.rules.floor import turn_seconds
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import Bash, Command, Dig, GoTo, Walk
from barrowdeep_protocol.requests import Request

Ideas = Iterator[Request | None]
"""What to do, best first; the later ones stand in for any that was refused. None is to stand by."""

_TRIES_AT_A_DOOR = 4


@dataclass(slots=True)
class Foe:
    id: int
    kind: MonsterKind
    cell: int
    gap: int
    health: float
    asleep: bool
    in_line: bool

    @property
    def rooted(self) -> bool:
        return "never_moves" in self.kind.traits or "aquatic" in self.kind.traits


@dataclass
class Visit:
    """What it remembers of one stay on one floor."""

    chart: Chart
    place: str
    depth: int
    dungeon: Dungeon | None
    since: float
    fled_here: bool = False
    leaving: bool = False
    """The floor is too dangerous, or too tiresome, to stay on."""
    explored: bool = False
    rash: bool = False
    """Caution has got it nowhere, so it fights through whatever is in the way."""
    mapped: bool = False
    replanned: bool = False
    looted: set[int] = field(default_factory=set)
    shunned: set[int] = field(default_factory=set)
    """The squares of monsters that stay put and are better left alone."""
    tries: Counter[int] = field(default_factory=Counter)
    """How often it has set out for each pile, or pushed at each door."""
    chases: Counter[str] = field(default_factory=Counter)
    """Turns spent going after each kind of monster since the last experience gained."""
    unseen_blows: int = 0
    wary_until: float = 0
    """It picks its own steps, since the server's walks would pass too near something."""
    gained_at: float = 0
    """When it last saw new ground or earned anything."""
    restless_until: float = 0
    """Something here spoils its rest, so it had better move on."""
    quarry_at: int | None = None
    breeders_seen: float | None = None


class Situation:
    def __init__(self, content: Content, orders: Orders, state: GameState) -> None:
        self.content, self.orders, self.state = content, orders, state
        self.kit = Kit(content, state)
        self.visit = Visit(Chart(content, 1, 1), "", 0, None, 0)
        start = content.towns[content.tuning.roles.start_town]
        self.land = next(
            it.land for it in content.dungeons.values() if start in content.towns_above(it.id)
        )
        self.now = 0.0
        self.foes: list[Foe] = []
        self.quarry = orders.quarry
        self.struck_at = self.shot_at = -1e9
        """When something unseen last attacked from beside it, and last did harm from anywhere."""
        self.last_loss = 0
        """The hit points lost since the decision before."""

    @property
    def turn_seconds(self) -> float:
        """How long one of its own turns lasts."""
        return turn_seconds(self.content.tuning, self.visit.depth) / self.kit.pace

    def look(self) -> None:
        state, chart, monsters = self.state, self.visit.chart, self.content.monsters
        self.foes = []
        for actor in state.actors.values():
            if actor.kind:
                health = max(1, actor.boss_percent or 10 * actor.health) / 100
                kind = self._guess() if self._is_raving() else monsters[actor.kind]
                gap = chart.gap(state.at, actor.cell)
                in_line = state.in_view(actor.cell) or chart.is_clear(state.at, actor.cell)
                in_line = in_line or chart.is_clear(actor.cell, state.at)
                self.foes.append(
                    Foe(actor.id, kind, actor.cell, gap, health, actor.unaware, in_line)
                )
        self.foes.sort(key=lambda foe: (foe.gap, foe.cell))

    def _is_raving(self) -> bool:
        return "hallucinating" in self.kit.conditions

    def _guess(self) -> MonsterKind:
        if self.quarry and self.visit.quarry_at:
            return self.content.monsters[self.quarry]
        roaming = reversed(self.content.roaming_monsters[self.land])
        return next(it for it in roaming if it.level <= self.visit.depth and not it.unique)

    def occupied(self) -> set[int]:
        return {actor.cell for actor in self.state.actors.values() if actor.kind}

    def obstacles(self) -> set[int]:
        """None once it is rash: a way that depends on what is in view can lead to and fro."""
        return set() if self.visit.rash else self.occupied() | self.visit.shunned

    @property
    def picks_own_steps(self) -> bool:
        """The server's walks go round every monster, but no wider than they must."""
        return self.visit.rash or self.now < self.visit.wary_until

    def go(self, goals: list[int], footing: Footing = "safe") -> Ideas:
        """To the nearest. Nothing comes of it if there is no way."""
        at, visit = self.state.at, self.visit
        barred = self.obstacles() if footing == "safe" else set()
        if goals and (cell := visit.chart.step(at, goals, barred, footing)) is not None:
            if footing == "safe" and not self.picks_own_steps:
                nearest = min(goals, key=lambda goal: visit.chart.gap(at, goal))
                yield GoTo(square=visit.chart.xy(nearest))
            yield self.step_to(cell)

    def step_to(self, cell: int) -> Command:
        visit = self.visit
        terrain, direction = visit.chart.terrain(cell), visit.chart.direction(self.state.at, cell)
        if terrain.opens_to:
            visit.tries[cell] += 1
            if visit.tries[cell] > _TRIES_AT_A_DOOR:
                return Bash(direction=direction)
        elif terrain.hardness and not terrain.passable and cell not in self.occupied():
            return Dig(direction=direction)
        return Walk(direction=direction)
