"""A bot for a solo mode: it gathers treasure, goes round what it need not fight, and moves on.

With the style "reckless" it plays the same, but attacks every monster that it sees.
"""

from typing import Any

import numpy as np

from barrowdeep.bench.player.bot import Bot, Move, Orders
from barrowdeep.bench.player.seeker_pack import SeekerPack
from barrowdeep.content.catalogue import Content
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.grid.routes import first_step
from barrowdeep.rules.events import Fact
from barrowdeep.view.words.wording import FACTS
from barrowdeep_protocol import commands
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.common import STEPS, Direction
from barrowdeep_protocol.frames import ActorView, Frame
from barrowdeep_protocol.replies import Died

_GOAL, _BARRED = 1, 2
_KILL = FACTS["good"][Fact.KILLED].partition("{")[0]
_TURNS_A_FLOOR = 480
_MOST_MOVES_A_TURN = 3
_BERTH = 2
"""How far it keeps from sleepers, when there is such a way."""
_PATIENCE = 4
"""Turns that it waits for an enemy to come to it."""


class Seeker(Bot):
    def __init__(self, content: Content, orders: Orders) -> None:
        super().__init__(content, orders)
        self._pack = SeekerPack(content, self.state)
        self._won = self._hunted = False
        self._arrived = self._waited = self._kills = 0
        self._tries: list[int] = []
        self._lairs: dict[int, MonsterKind] = {}
        """Where it has seen monsters that stay put."""
        self._spurned: set[int] = set()

    def hear(self, message: ServerMessage) -> None:
        super().hear(message)
        if isinstance(message, Died):
            self._won = message.retired
        elif isinstance(message, Frame):
            if message.floor:
                self._hunted, self._arrived = False, self._turn
                self._lairs.clear()
                self._spurned.clear()
            for line in message.lines or ():
                self._hunted |= line.grave and "noticed" in line.text
                self._kills += line.text.startswith(_KILL)

    def report(self) -> dict[str, Any]:
        return {"won": self._won, "turns": self._turn, "kills": self._kills}

    @property
    def _turn(self) -> int:
        return self.state.run.turns if self.state.run else 0

    def decide(self, now: float) -> Move:
        state = self.state
        self._tries = [*self._tries[-_MOST_MOVES_A_TURN:], self._turn]
        if self._tries.count(self._turn) > _MOST_MOVES_A_TURN:
            # It is being refused by something unseen, such as what it is too afraid to strike.
            return Move(commands.Wait())
        monsters = [it for it in state.actors.values() if it.kind and not it.ally]
        self._note_lairs(monsters)
        foes = sorted(
            (it for it in monsters if self._is_foe(it)), key=lambda it: state.distance(it.cell)
        )
        return Move(
            self._survive(foes)
            or self._fight(foes)
            or (None if foes else self._recover())
            or self._go_on()
        )

    def _kind(self, actor: ActorView) -> MonsterKind:
        return self.content.monsters[actor.kind or ""]

    def _note_lairs(self, monsters: list[ActorView]) -> None:
        state = self.state
        self._lairs = {at: it for at, it in self._lairs.items() if not state.in_view(at)}
        for monster in monsters:
            if monster.unaware or "never_moves" in self._kind(monster).traits:
                self._lairs[monster.cell] = self._kind(monster)

    def _is_foe(self, monster: ActorView) -> bool:
        if self.orders.style == "reckless" and not self._hunted:
            return True
        return monster.cell not in self._lairs

    def _harm(self, foe: ActorView) -> float:
        """What it can do in a turn, on average if every blow lands."""
        kind = self._kind(foe)
        if "relentless" in kind.traits:
            return 10_000
        return sum(blow.dice.mean() for blow in kind.blows) * max(0.5, kind.speed)

    def _may_leave(self) -> bool:
        state = self.state
        feature = state.terrain_at(state.at).feature
        return feature == "down" or (feature == "up" and self._pack.has_prize)

    def _survive(self, foes: list[ActorView]) -> commands.Command | None:
        state, pack = self.state, self._pack
        near = [it for it in foes if state.distance(it.cell) <= 1]
        in_peril = state.vitals.hp <= 1.5 * sum(map(self._harm, near))
        if foes and self._may_leave() and (in_peril or self._hunted or self._is_done()):
            return commands.TakeStairs()
        if not in_peril:
            return None
        mortal = "relentless" not in self._kind(near[0]).traits
        can_pray = state.status is not None and state.status.can_pray
        return (
            (pack.cure() if mortal else None)
            or pack.escape()
            or (pack.weapon(state.xy(near[0].cell)) if mortal else None)
            or (commands.Pray() if can_pray else None)
        )

    def _fight(self, foes: list[ActorView]) -> commands.Command | None:
        state = self.state
        foes = [it for it in foes if "relentless" not in self._kind(it).traits]
        if not foes:
            self._waited = 0
            return None
        foe, gap = foes[0], state.distance(foes[0].cell)
        if self._hunted and gap > 1:
            return None
        grave = 3 * sum(map(self._harm, foes[:2])) > state.vitals.hp / 2
        aim = state.xy(foe.cell)
        if grave and gap <= 4 and not foe.unaware and (magic := self._pack.weapon(aim)):
            return magic
        afraid = self._pack.suffers("Afraid")
        if self._pack.bolts and (grave or afraid) and gap <= 2 and self._has_shot(foe):
            return commands.Fire(aim=aim)
        if gap == 1:
            self._waited = 0
            return commands.Wait() if afraid else self._step(foe.cell)
        kind = self._kind(foe)
        if foe.cell not in self._lairs and not kind.abilities:
            self._waited += 1
            if self._waited <= _PATIENCE:
                return commands.Wait()
        if self._waited > 5 * _PATIENCE:
            return None
        return self._towards([foe.cell], berths=(None,))

    def _has_shot(self, foe: ActorView) -> bool:
        """Of one no more than two squares off."""
        state = self.state
        (x, y), (to_x, to_y) = state.xy(state.at), state.xy(foe.cell)
        between = {
            (y + to_y + dy) // 2 * state.width + (x + to_x + dx) // 2
            for dx in (0, 1)
            for dy in (0, 1)
        }
        return state.distance(foe.cell) == 1 or all(state.terrain_at(at).passable for at in between)

    def _recover(self) -> commands.Command | None:
        state, pack = self.state, self._pack
        if self._hunted:
            return None
        if pack.suffers("Blind") or pack.suffers("Confused"):
            return commands.Wait()
        if any(state.distance(at) <= 1 for at in self._lairs):
            return None
        if state.vitals.hp < 0.82 * state.vitals.max_hp:
            return commands.Bind()
        return pack.chore(self._turn == self._arrived)

    def _is_done(self) -> bool:
        return self._hunted or self._turn - self._arrived > _TURNS_A_FLOOR or self._pack.has_prize

    def _go_on(self) -> commands.Command:
        state = self.state
        if state.underfoot:
            self._spurned.add(state.at)
        last = state.floor is not None and state.floor.depth == state.floor.last_depth
        needs_prize = last and not self._pack.has_prize
        if needs_prize or not self._is_done():
            piles = [at for at in state.piles if at not in self._spurned]
            if needs_prize and self._hunted:
                piles = [at for at in piles if "Ankh" in state.piles[at].name]
            if step := self._towards(piles, explores=True, berths=(_BERTH, 0)):
                return step
        if self._may_leave():
            return commands.TakeStairs()
        stairs = [
            at
            for at, value in enumerate(state.cells)
            if value > 1 and state.terrain[value >> 1].feature in ("up", "down")
        ]
        return (
            (None if needs_prize else self._towards(stairs))
            or self._towards(list(state.piles) if needs_prize else [], explores=True)
            or commands.Wait()
        )

    def _towards(
        self,
        goals: list[int],
        explores: bool = False,
        berths: tuple[int | None, ...] = (1, 0, None),
    ) -> commands.Command | None:
        """By the first berth that has a way. With None it goes through sleepers and traps."""
        state = self.state
        known = (np.array(state.cells) >> 1).astype(np.uint8)
        for berth in berths if goals or explores else ():
            walkable = [
                (it.passable and (it.feature != "trap" or berth is None)) or it.feature == "door"
                for it in state.terrain
            ]
            marks = np.zeros((state.height, state.width), np.uint8)
            marks.flat[goals] = _GOAL
            for x, y in map(state.xy, self._lairs if berth is not None else ()):
                reach = berth or 0
                marks[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = (
                    _BARRED
                )
            ways = np.array(walkable, np.uint8)
            if (
                cell := first_step(known, ways, marks.ravel(), state.width, state.at, explores)
            ) >= 0:
                return self._step(cell)
        return None

    def _step(self, cell: int) -> commands.Command:
        state = self.state
        way: Direction = next(it for it in STEPS if state.neighbour(state.at, it) == cell)
        return commands.Walk(way)
