"""Bots that live whole lives over a real socket, and tell the ledger only what they are shown."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from itertools import count
from random import Random

from barrowdeep.bench.crash.ledger import Deal, Ledger
from barrowdeep.bench.crash.stage import BOSSES, DRAUGHT, MODE, RELIC, SHRINE, TOKEN, TOWN
from barrowdeep.bench.load.wire import LOOPBACK, Wire
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import encode, server_decoder
from barrowdeep_protocol.commands import (
    Command,
    Inscribe,
    PickUp,
    TakeStairs,
    Travel,
    Use,
    Wait,
    Walk,
)
from barrowdeep_protocol.common import STEPS
from barrowdeep_protocol.frames import Frame, TradeView
from barrowdeep_protocol.replies import Chat, Died, Entered, Error, Roster, Welcome
from barrowdeep_protocol.requests import CreateCharacter, Play, Request, Resume
from barrowdeep_protocol.social import CloseTrade, ConfirmTrade, OpenTrade, SetOffer

_MOST_CARRIED = 14
_TRADE_REACH = 3
_TRADE_PATIENCE = 25
"""In turns of the bot."""


class CrashBot:
    """Logs in, and sees that it always has a living character in play."""

    prefix, race, class_ = "Bot", "human", "warrior"

    def __init__(self, seat: int, token: str, ledger: Ledger, rng: Random) -> None:
        self.seat, self.ledger, self.rng = seat, ledger, rng
        self.wire: Wire
        self.state = GameState()
        self._token = token
        self._numbers = count(1)

    async def connect(self, port: int) -> None:
        self.state = GameState()
        self._living: list[str] | None = None
        self._is_open = self._is_waiting = False
        self._seq = 0
        self.wire = Wire(port, lambda: setattr(self, "_is_open", True), self._hear)
        await asyncio.get_running_loop().create_connection(lambda: self.wire, LOOPBACK, port)

    def act(self) -> None:
        """Sends one request, unless the last is unanswered."""
        if not self._is_open or self._is_waiting or self.state.paused:
            return
        request = self.choose() if self.state.playing else self._way_in()
        if isinstance(request, Command):
            self._seq = request.seq = self._seq + 1
        self._is_waiting = True
        self.wire.send(encode(request))

    def _way_in(self) -> Request:
        if self._living is None:
            return Resume(self._token)
        if self._living:
            return Play(self._living[0])
        name = f"{self.prefix}{self.seat}x{next(self._numbers)}"
        return CreateCharacter(name, self.race, self.class_, MODE)

    def _hear(self, data: bytes) -> None:
        message, state = server_decoder.decode(data), self.state
        had, is_entering = set(state.items), state.floor is None
        state.apply(message)
        match message:
            case Welcome() | Roster():
                self._living = [entry.name for entry in message.characters if entry.lives]
                self._is_waiting = False
                for name in self._living:
                    self.ledger.saw_character(name)
            case Entered():
                self._seq = 0
            case Frame():
                self._is_waiting &= not state.finished(self._seq)
                if is_entering:
                    self.ledger.saw_pack(state.character, set(self.carried(TOKEN, RELIC)))
                self.notice(message, set() if is_entering else state.items.keys() - had)
            case Died():
                # After its last life, a roster follows.
                self._is_waiting |= not message.lives
                self.ledger.saw_death(state.character, message.lives)
            case Chat(speaker=None, old=False):
                self._notice_news(message.text)
            case Error():
                self._is_waiting = False

    def _notice_news(self, text: str) -> None:
        for name, boss in BOSSES.items():
            # By whole words, since a bot between lives has the empty name.
            if text.startswith(name) and self.state.character in re.findall(r"\w+", text):
                self.ledger.saw_kill(self.state.character, boss)

    def carried(self, *kinds: str) -> list[int]:
        return [item.id for item in self.state.items.values() if item.kind in kinds]

    def _step(self, is_goal: Callable[[int], bool]) -> Walk | None:
        """Towards the nearest square that suits, hoping that the unknown is open."""
        state = self.state
        monsters = {actor.cell for actor in state.actors.values() if actor.kind}
        firsts: dict[int, Walk | None] = {state.at: None}
        frontier = deque([state.at])
        while frontier:
            cell = frontier.popleft()
            for direction in STEPS:
                near = state.neighbour(cell, direction)
                if near is None or near in firsts:
                    continue
                firsts[near] = firsts[cell] or Walk(direction)
                if is_goal(near):
                    return firsts[near]
                is_open = state.terrain_at(near).passable or not state.cells[near]
                if is_open and near not in monsters:
                    frontier.append(near)
        return None

    def choose(self) -> Command:
        raise NotImplementedError

    def notice(self, frame: Frame, gained: set[int]) -> None:
        raise NotImplementedError


class Scribe(CrashBot):
    """Counts on an item's label. That is no milestone, so it measures how much play is lost."""

    prefix = "Scribe"

    def choose(self) -> Command:
        return Inscribe(min(self.carried(TOKEN)), str(next(self._numbers)))

    def notice(self, frame: Frame, gained: set[int]) -> None:
        for item in frame.items or ():
            if label := re.search(r"\{(\d+)\}", item.name):
                self.ledger.saw_note(int(label[1]))


class Adventurer(CrashBot):
    """Trades, hunts bosses, loots them and the dead, and before long drinks its own death."""

    def __init__(self, seat: int, token: str, ledger: Ledger, rng: Random) -> None:
        super().__init__(seat, token, ledger, rng)
        self._deal: Deal | None = None
        self._came_from: dict[int, str] = {}
        self._looked_at: set[int] = set()
        self._entrance: int | None = None
        self._will_die = False
        self._trading_turns = 0

    def notice(self, frame: Frame, gained: set[int]) -> None:
        state, deal = self.state, self._deal
        for item in gained.intersection(self.carried(TOKEN, RELIC)):
            if deal and (item, state.character) in deal.new_holders:
                self.ledger.saw_trade(deal)
            elif state.items[item].kind == RELIC:
                self.ledger.saw_artifact(state.character, item)
            elif not state.on_surface:
                self.ledger.looted += 1
        if not state.trade:
            self._deal, self._trading_turns = None, 0
        if frame.floor:
            self._looked_at, self._entrance = set(), None
            self._will_die = self.rng.random() < 0.4

    def choose(self) -> Command:
        state = self.state
        if state.ghost:
            if not state.on_surface:
                return Travel(TOWN)
            return self._step(lambda cell: state.terrain_at(cell).name == SHRINE) or Wait()
        if state.trade:
            return self._bargain(state.trade)
        return self._seek_trade() or (self._descend() if state.on_surface else self._delve())

    def _seek_trade(self) -> Command | None:
        state = self.state
        for proposal in state.proposals:
            state.dismiss(proposal)
            return OpenTrade(proposal.by)
        near = [
            actor.name
            for actor in state.actors.values()
            if actor.name.startswith(self.prefix) and state.distance(actor.cell) <= _TRADE_REACH
        ]
        return OpenTrade(self.rng.choice(near)) if near and self.rng.random() < 0.15 else None

    def _bargain(self, trade: TradeView) -> Command:
        partner, mine, theirs = trade.partner or "", trade.mine, trade.theirs
        # Handing an item straight back would look the same as losing the trade that brought it.
        wares = [
            item
            for item in (*self.carried(RELIC), *self.carried(TOKEN))
            if self._came_from.get(item) != partner and not self.state.items[item].worn
        ]
        self._trading_turns += 1
        if not wares or self._trading_turns > _TRADE_PATIENCE:
            return CloseTrade()
        if not mine or not mine.items:
            return SetOffer([(wares[0], 1)])
        if not theirs or not theirs.items or mine.confirmed:
            return Wait()
        given, taken = mine.items[0].id, theirs.items[0].id
        self._came_from[taken] = partner
        self._deal = Deal(
            trade.version, frozenset({(given, partner), (taken, self.state.character)})
        )
        self.ledger.promised(given, partner)
        return ConfirmTrade(trade.version)

    def _descend(self) -> Command:
        state = self.state
        if self._entrance is None:
            cells = range(len(state.cells))
            self._entrance = self.rng.choice([at for at in cells if state.terrain_at(at).leads_to])
        if state.at == self._entrance:
            return TakeStairs()
        return self._step(lambda cell: cell == self._entrance) or Wait()

    def _delve(self) -> Command:
        state = self.state
        if len(state.items) < _MOST_CARRIED:
            for item in state.underfoot:
                if item.kind in (TOKEN, RELIC):
                    return PickUp(item.id)
        self._looked_at.add(state.at)
        # Never the same boss twice, so that two rows for one kill can only be a fault.
        goals = state.piles.keys() - self._looked_at | {
            actor.cell
            for actor in state.actors.values()
            if actor.kind and (state.character, actor.kind) not in self.ledger.kills
        }
        if goals and (step := self._step(goals.__contains__)):
            return step
        if not self._will_die:
            if state.terrain_at(state.at).feature == "up":
                return TakeStairs()
            if step := self._step(lambda cell: state.terrain_at(cell).feature == "up"):
                return step
        # The frame that empties its pack can come a moment before the news of its death.
        return next(map(Use, self.carried(DRAUGHT)), Wait())
