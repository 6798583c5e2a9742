"""The round of a life: town, down to the depth of the plan, and back when the pack says so."""

from dataclasses import dataclass

from barrowdeep.bench.player.adventurer import delving
from barrowdeep.bench.player.adventurer.belongings import KEPT, Belongings
from barrowdeep.bench.player.adventurer.career import Career, Plan, floors_to_walk
from barrowdeep.bench.player.adventurer.roads import Roads
from barrowdeep.bench.player.adventurer.shopping import Errand, dearest_market
from barrowdeep.bench.player.adventurer.situation import Ideas, Situation
from barrowdeep.content.places import Dungeon
from barrowdeep.rules.floor import turn_seconds
from barrowdeep_protocol.commands import Rest, TakeStairs, Wait
from barrowdeep_protocol.frames import Member
from barrowdeep_protocol.replies import Atlas
from barrowdeep_protocol.requests import AskAtlas
from barrowdeep_protocol.social import Invite, JoinParty

_SHORTEST_TRIP = 420
_LONGEST_STAY_TURNS = 700
_WALKING_DISTANCE = 3
"""In floors. Any further is worth a scroll of recall."""
_AT_HEEL, _STRAGGLING = 2, 8
_RESTORATIVE = 300
"""In gold."""
_LIFELINES = ("teleport", "heal", "full_cure")
_RICH = 25_000
"""With this much gold, it shops in the town with the finest wares."""
_FARM_PATIENCE = 30
_INVITING_SECONDS = 20
_WAITING_SECONDS = 60
"""How long a leader waits, on a new floor, for the others to come."""


@dataclass
class Grave:
    """Where its belongings lie."""

    dungeon: Dungeon
    depth: int
    cell: int
    until: float


class Itinerary:
    def __init__(self, now: Situation, belongings: Belongings) -> None:
        self.now, self.kit, self.belongings = now, now.kit, belongings
        self.career, self.roads = Career(now), Roads(now)
        self.plan: Plan | None = None
        self.grave: Grave | None = None
        self.atlas_is_stale = True
        self._errand: Errand | None = None
        self._shopped = self._homeward = self._below = False
        self._left_town_at, self._gold_then = 0.0, 0
        self._set_out_with: dict[str, int] = {}
        self._set_out_sapped: set[str] = set()
        self._invited_at = self._surfaced_at = -1e9
        self._market = dearest_market(now.content, now.land)

    def note_arrival(self) -> None:
        visit = self.now.visit
        self.plan = self._errand = None
        # Only the list of dungeons says for certain that a boss is dead.
        self.atlas_is_stale |= not visit.depth or self.now.quarry is not None
        if self._below and not visit.dungeon:
            self._surfaced_at = self.now.now
        self._below = visit.dungeon is not None
        if visit.dungeon:
            self._shopped = False
            deepest = self.career.deepest
            deepest[visit.place] = max(deepest[visit.place], visit.depth)
        elif visit.place != getattr(self.now.content.overland, "id", None):
            self.roads.home = visit.place
            self.roads.visited.add(visit.place)

    def note_atlas(self, atlas: Atlas) -> None:
        self.atlas_is_stale, self.plan = False, None
        self.career.conquered = {it.id for it in atlas.dungeons if it.conquered}
        self.roads.visited |= {it.place for it in atlas.sites if it.visited}
        for entry in atlas.dungeons:
            self.career.deepest[entry.id] = entry.deepest

    def note_death(self) -> None:
        now, visit, tuning = self.now, self.now.visit, self.now.content.tuning
        if now.quarry:
            self.career.note_setback(now.quarry)
        second = self.grave is not None
        self.grave = None
        if visit.dungeon and not second and self.kit.status.level >= tuning.keeps_gear_below_level:
            until = now.now + tuning.held_floor_seconds_per_depth * visit.depth
            self.grave = Grave(visit.dungeon, visit.depth, now.state.at, until)

    def settle(self) -> Plan:
        now = self.now
        if self.grave and now.now > self.grave.until:
            self.grave = self.plan = None
        if (leader := self._leader()) and (dungeon := self._dungeon_of(leader)):
            self.plan = Plan(dungeon, leader.depth, now.orders.quarry)
        elif self.grave:
            self.plan = Plan(self.grave.dungeon, self.grave.depth)
        elif not self.plan:
            self.plan = self.career.plan()
        now.quarry = self.plan.quarry
        return self.plan

    def keep_company(self) -> Ideas:
        now, state = self.now, self.now.state
        if not state.party and any(it.by == now.orders.leader for it in state.proposals):
            yield JoinParty(character=now.orders.leader or "")
        members = {member.name for member in state.party.members} if state.party else set()
        missing = [name for name in now.orders.followers if name not in members]
        if missing and now.now - self._invited_at > _INVITING_SECONDS:
            self._invited_at = now.now - _INVITING_SECONDS * (len(missing) > 1) * 0.95
            yield Invite(character=missing[0])

    def _members(self) -> list[Member]:
        return self.now.state.party.members if self.now.state.party else []

    def _lags(self, member: Member) -> bool:
        now = self.now
        if member.cell is not None:
            return now.visit.chart.gap(now.state.at, member.cell) > _STRAGGLING
        return bool(member.health) and now.now - now.visit.since < _WAITING_SECONDS

    def _leader(self) -> Member | None:
        return next((it for it in self._members() if it.name == self.now.orders.leader), None)

    def _dungeon_of(self, member: Member) -> Dungeon | None:
        dungeons = self.now.content.dungeons.values()
        return next((it for it in dungeons if member.place in (it.id, it.name)), None)

    def go_on(self) -> Ideas:
        if self.atlas_is_stale:
            yield AskAtlas()
        plan = self.settle()
        yield from self._delve(plan) if self.now.visit.dungeon else self._set_out(plan)

    # On the surface.

    def _set_out(self, plan: Plan) -> Ideas:
        now, kit, roads = self.now, self.kit, self.roads
        if "recall" in kit.boons:
            yield Rest()
            yield None
        if not self._errand and not self._shopped:
            market = self._market if kit.status.gold > _RICH else roads.home
            if now.visit.place != market and now.orders.style != "reckless":
                yield from roads.to_town(market)
        if not self._shopped and now.orders.style != "reckless":
            self._errand = self._errand or Errand(now, self.belongings, self.career.war_chest())
            yield from self._errand.run()
            self._shopped, self.plan = True, None
            self._homeward = False
            self._left_town_at, self._gold_then = now.now, kit.status.gold
            self._set_out_with = {role: kit.stock(role) for role in _LIFELINES}
            self._set_out_sapped = set(kit.sapped)
            daring = 1.3 if kit.stock("teleport") > 4 and kit.status.endless else 0.9
            if self.grave and self.grave.depth > daring * self.career.fitting_depth() + 1:
                self.grave = None
            plan = self.settle()
        if now.orders.leader and not (self._leader() and self._leader_is_below()):
            yield None
        dungeon = plan.dungeon
        if not roads.at_entrance(dungeon):
            yield from roads.to_entrance(dungeon)
            return
        roads.visited.add(dungeon.id)
        if now.now - self._surfaced_at <= now.content.tuning.empty_floor_seconds + 1:
            # The floor it left would still be there.
            yield None
        deepest = self.career.deepest[dungeon.id]
        climb = abs(deepest - plan.depth) * (2 if deepest > plan.depth else 1)
        barred = dungeon.laws & {"no_recall", "no_recall_in", "recall_from_last"}
        too_deep = deepest > 1.2 * plan.depth + 2
        if (
            not (barred or too_deep)
            and deepest
            and climb + _WALKING_DISTANCE <= plan.depth - dungeon.first_depth
        ):
            yield from (it.command() for it in kit.ready("recall"))
        yield TakeStairs()

    def _leader_is_below(self) -> bool:
        leader = self._leader()
        return bool(leader and leader.depth)

    # Below.

    def _delve(self, plan: Plan) -> Ideas:
        now, visit = self.now, self.now.visit
        if now.orders.followers and not visit.leaving and any(map(self._lags, self._members())):
            yield None
        if (leader := self._leader()) and leader.cell is not None and not visit.quarry_at:
            if visit.chart.gap(now.state.at, leader.cell) > _AT_HEEL:
                yield from now.go([leader.cell])
                if cell := visit.chart.hopeful_step(now.state.at, leader.cell):
                    yield now.step_to(cell)
                yield from delving.explore(now)
            yield None
        if visit.leaving and visit.quarry_at and now.quarry:
            self.career.note_setback(now.quarry)
            visit.quarry_at = self.plan = None
            plan = self.settle()
        if not visit.leaving:
            yield from self._fetch_belongings()
            yield from self._track_quarry()
            yield from delving.collect(now, 8 if self._is_passing(plan) or plan.quarry else 60)
        self._homeward |= self._wants_town(plan)
        if self._homeward and not now.orders.dungeon:
            yield from self._go_home()
        yield from self._work_floor(plan)

    def _is_passing(self, plan: Plan) -> bool:
        """Whether this floor is only on the way."""
        visit = self.now.visit
        short_by = plan.depth - visit.depth
        hasty = self.now.orders.style == "reckless" or self.now.orders.leader or self.grave
        return bool(hasty) or short_by < -1 or short_by > 1

    def _work_floor(self, plan: Plan) -> Ideas:
        now, visit, tuning = self.now, self.now.visit, self.now.content.tuning
        assert visit.dungeon
        stayed, grace = now.now - visit.since, tuning.empty_floor_seconds + 1
        turns = stayed / turn_seconds(tuning, visit.depth)
        if (
            visit.breeders_seen
            and now.now - visit.breeders_seen < _FARM_PATIENCE
            and not visit.leaving
        ):
            yield Wait()
        staying = not (visit.leaving or self._is_passing(plan) or turns > _LONGEST_STAY_TURNS)
        if plan.quarry and visit.depth == plan.depth:
            staying = not visit.leaving and now.state.feeling.tier != "boring"
            staying &= turns < 3 * _LONGEST_STAY_TURNS
        elif plan.quarry and visit.depth == plan.depth - 1:
            staying &= stayed < tuning.feeling_seconds
        if now.orders.style == "scumming":
            staying &= stayed < max(grace, now.orders.stay)
        if staying:
            yield from delving.explore(now)
        if staying or (visit.fled_here and not visit.leaving):
            yield from self._outstay_last_floor()
        self.plan = self.plan if visit.depth != plan.depth or visit.replanned else None
        visit.replanned = True
        plan = self.settle()
        if plan.dungeon is not visit.dungeon:
            self._homeward = True
            yield from self._go_home()
        headlong = now.orders.dungeon or now.orders.style == "reckless"
        if visit.leaving and visit.depth <= plan.depth and not headlong:
            yield from delving.leave(now, None)
        at_top = visit.depth == plan.depth == visit.dungeon.first_depth < visit.dungeon.last_depth
        yield from delving.leave(now, visit.depth < plan.depth or at_top or self._must_go_on())

    def _outstay_last_floor(self) -> Ideas:
        """The floor it came from must be gone, or going back finds nothing new."""
        now = self.now
        if now.now - now.visit.since < now.content.tuning.empty_floor_seconds + 1:
            yield from delving.explore(now)
            yield None

    def _must_go_on(self) -> bool:
        dungeon = self.now.visit.dungeon
        return bool(dungeon and "one_way" in dungeon.laws)

    def _fetch_belongings(self) -> Ideas:
        now, grave = self.now, self.grave
        if grave and (grave.dungeon, grave.depth) == (now.visit.dungeon, now.visit.depth):
            if now.state.at != grave.cell:
                yield from now.go([grave.cell])
                yield from delving.explore(now)
            self.grave, self.plan, self._homeward = None, None, True

    def _track_quarry(self) -> Ideas:
        now, visit = self.now, self.now.visit
        if visit.quarry_at is not None:
            if visit.chart.gap(now.state.at, visit.quarry_at) > 1:
                yield from now.go([visit.quarry_at, *visit.chart.around(visit.quarry_at)])
                yield from delving.explore(now)
                yield from now.go([visit.quarry_at], "rough")
            visit.quarry_at, visit.explored, self.atlas_is_stale = None, False, True
            yield AskAtlas()

    def _wants_town(self, plan: Plan) -> bool:
        now, kit = self.now, self.kit
        if now.orders.style == "reckless":
            return False
        lamp, level = kit.me.worn.get("light"), kit.status.level
        spare_light = kit.stock("fuel") or any(it.fits == "light" for it in kit.pack)
        dim = not lamp or (lamp.kind.fuel and lamp.left < 1500 and not spare_light)
        meals_home = floors_to_walk(plan.dungeon, now.visit.depth) * (2 if kit.me.speed > 1 else 1)
        if plan.dungeon is not now.visit.dungeon or dim or kit.stock("food") <= meals_home:
            return True
        ranks = self.belongings.ranks.values()
        takings = kit.status.gold - self._gold_then + sum(it for it in ranks if it < KEPT) / 2
        # A third of what it set out with.
        exposed = any(3 * kit.stock(role) <= had > 1 for role, had in self._set_out_with.items())
        exposed |= bool(set(kit.sapped) - self._set_out_sapped) and kit.status.gold > _RESTORATIVE
        if exposed and now.visit.depth > 3:
            self.grave = None
            return True
        if now.now - self._left_town_at < _SHORTEST_TRIP or "no_recall" in plan.dungeon.laws:
            return False
        sapped = kit.drained_exp or not set(kit.status.drained).isdisjoint(kit.prized_stats)
        if (plan.quarry or self.grave) and not sapped:
            return False
        return takings > (150 + 10 * level**2 + level**3 / 3) * (0.3 if sapped else 1)

    def _go_home(self) -> Ideas:
        now, kit, visit = self.now, self.kit, self.now.visit
        dungeon = visit.dungeon
        assert dungeon
        if "recall" in kit.boons:
            yield Rest()
            yield None
        at_end = visit.depth == dungeon.last_depth and dungeon.id in self.career.conquered
        allowed = at_end or not dungeon.laws & {"no_recall", "recall_from_last"}
        if allowed and visit.depth - dungeon.first_depth >= 1:
            yield from (it.command() for it in kit.ready("recall"))
        if visit.fled_here and not visit.leaving:
            yield from self._outstay_last_floor()
        yield from delving.leave(now, self._must_go_on())
