"""Getting about a dungeon floor: to its treasure, into its dark corners, and off it."""

from collections.abc import Callable
from random import Random

from barrowdeep.bench.player.adventurer.situation import Ideas, Situation
from barrowdeep.content.places import Terrain
from barrowdeep_protocol.commands import Bash, Explore, Search, TakeStairs

_STAIRS: dict[str, Callable[[Terrain], bool]] = {
    "up": lambda terrain: terrain.stairs == "up",
    "down": lambda terrain: terrain.stairs == "down",
}
_HEADING_SECONDS = 60
_TRIES = 25


def _is_mirror(terrain: Terrain) -> bool:
    return terrain.releases is not None


def collect(now: Situation, reach: int) -> Ideas:
    state, visit = now.state, now.visit
    visit.looted.add(state.at)
    chart = visit.chart
    piles = [cell for cell in state.piles if cell not in visit.looted]
    for gap, cell in sorted((chart.gap(state.at, cell), cell) for cell in piles):
        if gap > reach:
            return
        visit.tries[cell] += 1
        if chart.is_safe(cell) and cell not in now.occupied() and visit.tries[cell] < _TRIES:
            yield from now.go([cell])
        visit.looted.add(cell)


def explore(now: Situation) -> Ideas:
    visit = now.visit
    if not visit.explored:
        # Without a light, the next square is only known by stepping into it.
        dark = (cell for cell in visit.chart.around(now.state.at) if not visit.chart.is_known(cell))
        yield from map(now.step_to, dark)
        barred = now.obstacles()
        if (cell := visit.chart.step(now.state.at, [], barred, seeks_unknown=True)) is not None:
            if not now.picks_own_steps:
                yield Explore()
            yield now.step_to(cell)
        elif barred <= visit.shunned:
            visit.explored = True


def leave(now: Situation, onward: bool | None) -> Ideas:
    """By stairs that lead further in, or back out, or with None by either."""
    at, visit = now.state.at, now.visit
    assert visit.dungeon
    ways = ["up", "down"] if onward is None else ["up" if visit.dungeon.tower == onward else "down"]
    stairs = [cell for way in ways for cell in visit.chart.where(_STAIRS[way])]
    if at in stairs:
        yield TakeStairs()
    yield from now.go(stairs)
    if not stairs and now.kit.status.level > 10 and not visit.mapped:
        visit.mapped = True
        yield from (it.command() for it in now.kit.ready("map"))
    yield from explore(now)
    for mirror in visit.chart.where(_is_mirror):
        if visit.chart.gap(at, mirror) == 1:
            yield Bash(direction=visit.chart.direction(at, mirror))
        else:
            yield from now.go([mirror], "rough")
    yield from now.go(stairs, "rough")
    if (cell := visit.chart.step(at, [], (), "rough", seeks_unknown=True)) is not None:
        visit.explored = False
        yield now.step_to(cell)
    yield from (it.command() for it in now.kit.ready("teleport") + now.kit.ready("blink"))
    visit.explored = False
    yield from now.go(stairs, "any")
    yield from _tunnel(now)


def _tunnel(now: Situation) -> Ideas:
    """Walled in, it digs in a straight line, and now and then tries another."""
    at, chart = now.state.at, now.visit.chart
    ways = chart.around(at)
    Random(int(now.now // _HEADING_SECONDS)).shuffle(ways)
    for cell in ways:
        if chart.terrain(cell).passable or chart.terrain(cell).hardness:
            yield now.step_to(cell)
    yield Search()
