"""The quest itself: which dungeon next, how deep, and when to go back to a city."""

from collections.abc import Generator
from typing import Any

from barrowdeep.bench.player.bot import Move, Orders
from barrowdeep.bench.player.questing.errands import Errands
from barrowdeep.bench.player.questing.field import TURN_SECONDS, Plan
from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.town import town_square
from barrowdeep_protocol import bands, commands
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.replies import Page

_DEPTHS_AHEAD = 2
"""How far past the level of its weakest member the band goes down."""


class Captain(Errands):
    def __init__(self, content: Content, orders: Orders) -> None:
        super().__init__(content, orders)
        self._plan = self._quest()
        self._page: Page | None = None
        self._fallen: set[int] = set()
        self._counts = {"battles_in_the_wild": 0, "members_fallen": 0}
        self._won = False

    def hear(self, message: ServerMessage) -> None:
        super().hear(message)
        if isinstance(message, Page):
            self._page = message
        fallen = {member.number for member in self.band.members if member.dead}
        self._counts["members_fallen"] += len(fallen - self._fallen)
        self._fallen = fallen

    def decide(self, now: float) -> Move:
        if self.band.in_hand and (self.state.queue or self.state.activity.label):
            # A table waits only for the leader to finish.
            return Move(None, TURN_SECONDS)
        if not (move := next(self._plan, None)):
            self.done = True
        return move or Move(None)

    def report(self) -> dict[str, Any]:
        return {
            "won": self._won,
            "party": len(self.band.members),
            "levels": [it.level for it in self.band.members],
        } | self._counts

    def _quest(self) -> Plan:
        content = self.content
        continent = content.continents[content.towns[self.place].land]
        if draft := self.state.house.draft:
            yield from self.finish_record(draft.professions[0].id)
        yield from self.recruit()
        yield from self.run_errands()
        if not (quest := continent.quest):
            return
        passages = [
            it.passage for it in content.terrain.values() if it.passage and it.passage.wearing
        ]
        guarded = {it.artifact: it for it in content.dungeons.values()}
        stages = [*map(guarded.__getitem__, quest.relics), content.bosses[quest.villain]]
        # A band that is wiped out may lose a relic, and have to go back a stage.
        while dungeon := (yield from self._next_of(stages)):
            self.wanted = max(self.wanted, passages[: stages.index(dungeon)], key=len)
            yield from self._visit_city(dungeon)
            yield from self._journey(dungeon.id)
            if not self.depth and stages.index(dungeon):
                # Without the amulet, it earns the price of one in the dungeon before.
                dungeon = stages[stages.index(dungeon) - 1]
                yield from self._journey(dungeon.id)
            yield from self._dive(dungeon)
        yield from self._climb_out(stages[-1])
        yield Move(commands.Travel(continent.start_town))
        self._won = "paid" in (yield from self._progress())

    def _progress(self) -> Generator[Move, None, list[str]]:
        """From the quest's page, which says of each prize still to be won where it is."""
        yield Move(bands.AskQuest())
        return [state for _, state in self._page.sections[1].rows] if self._page else []

    def _next_of(self, stages: list[Dungeon]) -> Generator[Move, None, Dungeon | None]:
        states = yield from self._progress()
        if "paid" in states or f"in {stages[-1].name}" not in states:
            return None
        return next(it for it in stages if f"in {it.name}" in states)

    # The surface.

    def _site(self, place_id: str) -> tuple[int, int]:
        overland = self.content.overlands[self.content.places[place_id].land]
        return town_square(
            overland, next(it for it in overland.sites if overland.sites[it] == place_id)
        )

    def _visit_city(self, near: Dungeon) -> Plan:
        """The one nearest the dungeon, if it can be walked to; or else the first."""
        content, (x, y) = self.content, self._site(near.id)
        cities = [it for it in content.overlands[near.land].sites.values() if it in content.towns]
        nearest = min(
            cities, key=lambda it: max(abs(self._site(it)[0] - x), abs(self._site(it)[1] - y))
        )
        if self.place in cities:
            yield from self.run_errands()
        if self.place == nearest:
            return
        yield Move(commands.Travel(nearest))
        yield from self._journey(nearest)
        if self.place not in cities:
            yield Move(commands.Travel(content.start_town(near.land).id))
        if self.place in cities:
            yield from self.run_errands()

    def _journey(self, place_id: str) -> Plan:
        """Ends inside the place, or wherever the band could get no further."""
        state, content, stuck = self.state, self.content, 0
        overland = content.overlands[content.places[place_id].land]
        while self.place != place_id and stuck < 3 and not state.ghost:
            before = state.floor, state.at
            if self.band.battlefield:
                self._counts["battles_in_the_wild"] += 1
                yield from self.fight()
                if not self.band.battlefield:
                    return
                yield from self.gather(set())
                yield Move(commands.TakeStairs())
                yield from self.recover()
            elif self.depth:
                return
            elif self.place != overland.id:
                yield from self.enter(lambda kind: kind.leads_to == overland.id)
                yield Move(commands.TakeStairs())
            elif state.xy(state.at) == self._site(place_id):
                yield Move(commands.TakeStairs())
            else:
                yield Move(commands.GoTo(self._site(place_id)))
            stuck = stuck + 1 if (state.floor, state.at) == before else 0

    # Below.

    def _needs_a_city(self) -> bool:
        members = self.band.members
        return (
            any(member.dead for member in members)
            or sum(bool(member.ailments) for member in members) > 1
        )

    def _dive(self, dungeon: Dungeon) -> Plan:
        state = self.state
        while self.place == dungeon.id and not state.ghost:
            yield from self._clear_floor()
            ready = min(it.level for it in self.band.members) + _DEPTHS_AHEAD > self.depth + (
                self.depth + 1 == dungeon.last_depth
            )
            if self._needs_a_city() or not ready or self.depth == dungeon.last_depth:
                break
            if not (yield from self._take_stairs("up" if dungeon.tower else "down")):
                break
        yield from self._climb_out(dungeon)

    def _climb_out(self, dungeon: Dungeon) -> Plan:
        state = self.state
        for _ in range(4 * dungeon.last_depth):
            if self.place != dungeon.id:
                return
            if state.ghost:
                yield Move(commands.Travel(self.content.start_town(dungeon.land).id))
            elif scroll := self.carried(fx.Recall):
                yield Move(commands.Use(scroll.id))
            elif not (yield from self._take_stairs("down" if dungeon.tower else "up")):
                yield from self._clear_floor(thorough=True)

    def _take_stairs(self, way: str) -> Generator[Move, None, bool]:
        state, floor = self.state, self.state.floor
        stairs = [it for it in range(len(state.cells)) if state.terrain_at(it).feature == way]
        yield from self.walk_to(min(stairs, key=state.distance, default=None))
        if state.floor is floor and state.at in stairs:
            yield Move(commands.TakeStairs())
        return state.floor is not floor

    def _clear_floor(self, thorough: bool = False) -> Plan:
        state, floor, stuck = self.state, self.state.floor, 0
        tried: set[int] = set()
        while state.floor is floor and not state.ghost and stuck < 6:
            before = state.at
            yield from self.fight()
            yield from self.recover()
            yield from self.gather(tried)
            if state.floor is not floor or (self._needs_a_city() and not thorough):
                return
            yield Move(commands.Explore())
            stuck = stuck + 1 if state.at == before else 0
