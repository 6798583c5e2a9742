"""The bot itself: it asks each part of its mind in turn, and takes the first idea that may work."""

from barrowdeep.bench.player.adventurer import upkeep
from barrowdeep.bench.player.adventurer.belongings import Belongings
from barrowdeep.bench.player.adventurer.chart import Chart
from barrowdeep.bench.player.adventurer.fighting import Fight
from barrowdeep.bench.player.adventurer.itinerary import Itinerary
from barrowdeep.bench.player.adventurer.situation import Ideas, Situation, Visit
from barrowdeep.bench.player.bot import Bot, Move, Orders
from barrowdeep.content.catalogue import Content
from barrowdeep_protocol import commands
from barrowdeep_protocol.codec import ServerMessage, encode
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Atlas, Died
from barrowdeep_protocol.requests import Request
from barrowdeep_protocol.social import Invite, JoinParty

REACTION_SECONDS = 0.25
"""What a decision takes when nothing presses."""
_BAN_SECONDS = 8
_RUT_TURNS = 150
# How often a command may change nothing before it is given up. Blows miss, and devices fail.
_TRIES: dict[type[Request], int] = {
    commands.Walk: 6,
    commands.Use: 4,
    commands.Wait: 1000,
    commands.Rest: 40,
    commands.Bind: 40,
    commands.Study: 10,
    commands.Dig: 40,
    commands.Bash: 10,
}
_UNSEEN = "Something "
"""How a line begins when its doer cannot be seen."""


class Adventurer(Bot):
    def __init__(self, content: Content, orders: Orders) -> None:
        super().__init__(content, orders)
        self.now = Situation(content, orders, self.state)
        self.belongings = Belongings(self.now)
        self.itinerary = Itinerary(self.now, self.belongings)
        self._arrived = self._struck = self._beset = self._progress = self._resting = False
        self._hp = self._mana = self._exp = self._level = self._squares_known = 0
        self._last, self._fruitless = b"", 0
        self._own_feelings = {status.begins for status in content.statuses.values()}
        self._banned: dict[bytes, float] = {}

    def hear(self, message: ServerMessage) -> None:
        super().hear(message)
        if isinstance(message, Frame):
            self._note(message)
        elif isinstance(message, Atlas):
            self.itinerary.note_atlas(message)
        elif isinstance(message, Died):
            self.done |= not message.lives or bool(self.orders.quarry)
            if self.state.ghost:
                self.itinerary.note_death()

    def _note(self, frame: Frame) -> None:
        now = self.now
        if floor := frame.floor:
            chart = Chart(self.content, floor.width, floor.height)
            dungeon = self.content.dungeons.get(floor.place)
            fled = now.visit.leaving and now.visit.dungeon is not None
            now.visit = Visit(chart, floor.place, floor.depth, dungeon, now.now, fled)
            self._arrived = True
        if frame.cells:
            now.visit.chart.note(frame.cells)
        if frame.gone and frame.piles:
            # The dead may have dropped something where it has already looked.
            now.visit.looted.difference_update(pile.cell for pile in frame.piles)
        now.kit.note(frame)
        for line in frame.lines or ():
            if line.text.startswith(_UNSEEN) and line.text not in self._own_feelings:
                self._beset = True
                self._struck |= line.text.endswith(" you.")
        moved = frame.at is not None or frame.floor or frame.spells is not None
        self._progress |= bool(moved or frame.items or frame.items_gone or frame.gone)

    def decide(self, now: float) -> Move:
        self._take_stock(now)
        situation = self.now
        fight = Fight(situation)
        for idea in self._ideas(fight):
            self._resting = isinstance(idea, commands.Rest)
            if idea is None:
                return Move(None, situation.turn_seconds)
            if self._may_try(idea, fight):
                return Move(idea, self._pause(idea, fight))
        return Move(commands.Wait(), situation.turn_seconds)

    def regrets(self) -> bool:
        self._progress = True
        return self.state.vitals.hp < self._hp

    def _take_stock(self, time: float) -> None:
        now, vitals = self.now, self.state.vitals
        now.now = time
        now.kit.update()
        status = now.kit.status
        if self._arrived:
            self._arrived, now.visit.since, now.struck_at = False, time, -1e9
            now.visit.gained_at = time
            self._banned.clear()
            self.itinerary.note_arrival()
            self.done |= bool(self.orders.dungeon) and not now.visit.dungeon
        elif self._struck:
            now.struck_at = time
            now.visit.unseen_blows += 1
        if status.exp > self._exp:
            now.visit.chases.clear()
        if status.level > self._level:
            # It may have outgrown this floor.
            self._level, self.itinerary.plan = status.level, None
        self._notice_a_rut(status.exp > self._exp)
        self._progress |= vitals.mana < self._mana or status.exp > self._exp
        if self._resting and vitals.mana <= self._mana < vitals.max_mana and not now.kit.conditions:
            now.visit.restless_until = time + _BAN_SECONDS
        now.last_loss = max(0, self._hp - vitals.hp)
        if self._beset and now.last_loss > 1:
            now.shot_at, now.visit.restless_until = time, time + 4 * now.turn_seconds
        self._hp, self._mana, self._exp = vitals.hp, vitals.mana, status.exp
        self._struck = self._beset = False
        self.done |= status.title == self.content.tuning.winners_honour and not self.orders.dungeon
        now.look()
        for foe in now.foes:
            if foe.kind.id == now.quarry:
                now.visit.quarry_at = foe.cell

    def _notice_a_rut(self, earned: bool) -> None:
        now, visit = self.now, self.now.visit
        known = visit.chart.squares_known
        if earned or known != self._squares_known or (now.quarry and visit.quarry_at and now.foes):
            visit.gained_at, self._squares_known = now.now, known
        elif (
            visit.dungeon
            and now.now - visit.gained_at > _RUT_TURNS * now.turn_seconds * now.kit.pace
        ):
            visit.gained_at = now.now
            if visit.leaving:
                visit.shunned.clear()
                visit.chases.clear()
                visit.explored, visit.rash = False, True
            visit.leaving = True

    def _ideas(self, fight: Fight) -> Ideas:
        now, itinerary = self.now, self.itinerary
        if now.kit.status.ghost:
            yield from itinerary.roads.to_temple()
            return
        yield from itinerary.keep_company()
        yield from fight.survive()
        if not fight.beside or "Weak" in now.kit.conditions:
            yield from upkeep.sustain(now)
        yield from fight.attack()
        if not fight.engaged:
            yield from upkeep.recover(now)
            yield from self.belongings.tidy()
            yield from upkeep.improve(now)
            yield from upkeep.hasten(now)
            yield from fight.hunt()
            yield from self.belongings.gather()
            yield from upkeep.identify(now)
        yield from itinerary.go_on()

    def _may_try(self, idea: Request, fight: Fight) -> bool:
        """A command that changes nothing was probably refused, and is left alone for a while."""
        key, time = encode(idea), self.now.now
        if self._banned.get(key, 0) > time:
            return False
        self._fruitless = self._fruitless + 1 if key == self._last and not self._progress else 0
        self._last, self._progress = key, False
        striking = isinstance(idea, commands.Walk) and any(foe.gap == 1 for foe in self.now.foes)
        if self._fruitless < (200 if striking else _TRIES.get(type(idea), 1)):
            return True
        self._banned[key] = time + _BAN_SECONDS
        return False

    def _pause(self, idea: Request, fight: Fight) -> float:
        """In a fight it decides as its turn comes, having seen what the monsters did."""
        turn = self.now.turn_seconds
        if not isinstance(idea, commands.Command) or isinstance(idea, Invite | JoinParty):
            return 0
        if isinstance(idea, commands.GoTo | commands.Explore | commands.Rest | commands.Bind):
            return min(REACTION_SECONDS, turn / 2)
        if fight.engaged or isinstance(idea, commands.Fire | commands.Cast | commands.Wait):
            return turn
        if isinstance(idea, commands.Walk):
            near = any(foe.gap == 1 for foe in self.now.foes)
            return turn if near else turn / self.content.tuning.calm_step_factor
        return max(REACTION_SECONDS, turn * isinstance(idea, commands.Use | commands.Wear))
