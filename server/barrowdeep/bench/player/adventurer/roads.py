"""Getting about the surface: from town to town, and to a dungeon's entrance."""

from collections.abc import Callable
from functools import cache

from barrowdeep.bench.player.adventurer.situation import Ideas, Situation
from barrowdeep.content.places import Dungeon, Terrain
from barrowdeep_protocol.commands import TakeStairs, Travel


@cache
def _leads_to(place: str) -> Callable[[Terrain], bool]:
    return lambda terrain: terrain.leads_to == place


@cache
def _is_among(kinds: frozenset[str]) -> Callable[[Terrain], bool]:
    return lambda terrain: terrain.id in kinds


def _revives(terrain: Terrain) -> bool:
    return terrain.revives


class Roads:
    def __init__(self, now: Situation) -> None:
        self.now = now
        self.home = now.content.tuning.roles.start_town
        self.visited: set[str] = set()
        """The towns and entrances it can travel to."""
        self._searched: set[int] = set()

    def to_temple(self) -> Ideas:
        now = self.now
        if not now.visit.depth:
            yield from now.go(now.visit.chart.where(_revives))
        yield Travel(place=self.home)

    def at_entrance(self, dungeon: Dungeon) -> bool:
        return self.now.state.at in self._gates(dungeon.id)

    def to_entrance(self, dungeon: Dungeon) -> Ideas:
        now = self.now
        yield from now.go(self._gates(dungeon.id))
        towns = [town.id for town in now.content.towns_above(dungeon.id)]
        if towns:
            yield from self.to_town(min(towns, key=lambda town: town not in self.visited))
        elif dungeon.id in self.visited:
            yield Travel(place=dungeon.id)
        elif self._is_abroad():
            yield from self._search(dungeon)
        else:
            yield from self._through(self._overland())

    def to_town(self, town: str) -> Ideas:
        if town in self.visited:
            yield Travel(place=town)
        yield from self._through(town if self._is_abroad() else self._overland())

    def _overland(self) -> str:
        overland = self.now.content.overland
        return overland.id if overland else ""

    def _is_abroad(self) -> bool:
        return self.now.visit.place == self._overland()

    def _gates(self, place: str) -> list[int]:
        sites = [site.cell for site in self.now.state.sites.values() if site.place == place]
        return sites or self.now.visit.chart.where(_leads_to(place))

    def _through(self, place: str) -> Ideas:
        gates = self._gates(place)
        if self.now.state.at in gates:
            yield TakeStairs()
        yield from self.now.go(gates)

    def _search(self, dungeon: Dungeon) -> Ideas:
        """Quarters the sort of country that the entrance is said to lie in."""
        now, chart = self.now, self.now.visit.chart
        at, radius = now.state.at, now.content.tuning.discovery_radius * 2 // 3
        likely = chart.where(_is_among(frozenset(dungeon.wild)))
        self._searched.update(cell for cell in likely if chart.gap(at, cell) <= radius)
        for cell in sorted(set(likely) - self._searched, key=lambda it: (chart.gap(at, it), it)):
            yield from now.go([cell])
            self._searched.add(cell)
