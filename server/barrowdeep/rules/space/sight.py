"""What one player sees now, and remembers, of one floor."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from barrowdeep.grid import kernels
from barrowdeep.grid.grid import IN_LINE, REMEMBERED_PILE, SEEN, SIGHT, shared
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.monsters.monster import Monster, is_enemy
from barrowdeep.rules.space.memory import Glimpse, Memory

if TYPE_CHECKING:
    from barrowdeep.rules.player import Player

SCRATCH = np.zeros(kernels.SCRATCH_SIZE, np.int32)
"""For all kernel calls: rules run on one thread."""
_RESULTS = SCRATCH.data


class Sight:
    def __init__(self, player: Player, memory: Memory) -> None:
        self.player = player
        self.floor = player.floor
        self.memory = memory
        self.view = bytearray(self.floor.grid.size)
        for cell in memory.piles:
            self.view[cell] = REMEMBERED_PILE
        self.in_line: dict[Actor, None] = {}
        """Others with a line of sight to the player, seen or not."""
        self.sensed: dict[Actor, None] = {}
        self.sensed_turns = 0
        self.jammed: set[int] = set()
        """Doors found to be stuck, which no way is planned through."""
        self.sitters: dict[Monster, int] = {}
        """Monsters seen asleep or rooted, and where: ways go round them even out of sight."""
        self.stale = False
        """Someone else's lamp has moved. That changes what is seen, but not what is in line."""
        self.cell_news: list[int] | None = None
        """Changes that the view has not taken yet. None when it should send the whole map."""
        self.pile_news: set[int] = set()
        self._view_array = shared(self.view)
        self._known_array = shared(memory.terrain)
        self._cells = np.zeros(kernels.MOST_IN_SIGHT + 1, np.int32)
        self._flow = bytearray(kernels.FLOW_SIDE**2)
        self._flow_array = shared(self._flow)
        self._flow_for = (-1, -1)

    def look(self) -> None:
        player, floor = self.player, self.floor
        grid = floor.grid
        forgets = "no_map" in floor.laws
        changes, notable = kernels.look(
            grid.flags_array,
            grid.terrain_array,
            grid.lamps_array,
            grid.width,
            player.cell,
            "blind" in player.traits,
            forgets,
            self._view_array,
            self._known_array,
            self._cells,
            SCRATCH,
        )
        self.stale = False
        if changes:
            self._report(_RESULTS[:changes].tolist())
        in_line = self.in_line
        in_line.clear()
        view, actors = self.view, floor.actors
        for cell in _RESULTS[kernels.NOTABLE : notable].tolist():
            actor = actors.get(cell)
            if actor and actor is not player:
                in_line[actor] = None
                if grid.ears[cell]:
                    floor.rouse(actor)
            if view[cell] & SEEN and (cell in floor.piles or view[cell] & REMEMBERED_PILE):
                self.glimpse(cell)
        if forgets:
            for cell in [cell for cell in self.memory.piles if not view[cell] & SEEN]:
                self._forget_pile(cell)

    def _report(self, changes: list[int]) -> None:
        if self.cell_news is not None:
            self.cell_news += changes
            if len(self.cell_news) > len(self.view):
                self.cell_news = None

    def glimpse(self, cell: int) -> None:
        """Remember what lies on a square now."""
        remembered = self.memory.piles
        if pile := self.floor.piles.get(cell):
            top = pile.items[-1]
            glimpse = (top.kind, top.count, len(pile.items) - 1)
            if remembered.get(cell) != glimpse:
                remembered[cell] = Glimpse(*glimpse)
                self.view[cell] |= REMEMBERED_PILE
                self.pile_news.add(cell)
        elif cell in remembered:
            self._forget_pile(cell)

    def _forget_pile(self, cell: int) -> None:
        del self.memory.piles[cell]
        self.view[cell] &= ~REMEMBERED_PILE
        self.pile_news.add(cell)

    def learn_all(self) -> None:
        self.memory.terrain[:] = self.floor.grid.terrain
        self.cell_news = None

    def learn(self, cells: Iterable[int]) -> None:
        """Know the terrain of squares without seeing them."""
        known, terrain = self.memory.terrain, self.floor.grid.terrain
        for cell in cells:
            if known[cell] != terrain[cell]:
                known[cell] = terrain[cell]
                self._report([cell, 2 * terrain[cell] + bool(self.view[cell] & SEEN)])
        self.player.notify()

    def whole_map(self) -> list[int]:
        cells = np.flatnonzero(self._known_array)
        seen = self._view_array[cells] & SEEN > 0
        pairs: list[int] = (
            np.column_stack((cells, self._known_array[cells] * np.int32(2) + seen)).ravel().tolist()
        )
        return pairs

    def fresh_view(self) -> bytearray:
        if self.stale:
            self.look()
        return self.view

    def sees_cell(self, cell: int) -> bool:
        return bool(self.fresh_view()[cell] & SEEN)

    def sees(self, actor: Actor) -> bool:
        player = self.player
        if (
            actor is player
            or actor in self.sensed
            or (player.figures.senses and self._senses_mind(actor))
        ):
            return True
        if self.stale:
            self.look()
        view = self.view[actor.cell]
        if not view & IN_LINE:
            return False
        if view & SEEN and ("invisible" not in actor.traits or "see_invisible" in player.traits):
            return True
        return (
            "cold_blooded" not in actor.traits
            and "blind" not in player.traits
            and self.floor.grid.distance(player.cell, actor.cell) <= player.figures.infravision
        )

    def _senses_mind(self, actor: Actor) -> bool:
        senses = self.player.figures.senses
        return (
            isinstance(actor, Monster)
            and ("all" in senses or not senses.isdisjoint(actor.kind.tags))
            and self.floor.grid.distance(self.player.cell, actor.cell) <= SIGHT
        )

    def candidates(self) -> dict[Actor, None]:
        """Everyone else whom `sees` might say yes to."""
        if self.player.figures.senses:
            return (
                self.in_line
                | self.sensed
                | {monster: None for monster in self.floor.monsters if self._senses_mind(monster)}
            )
        return self.in_line | self.sensed if self.sensed else self.in_line

    def monsters(self) -> list[Monster]:
        """The enemies seen, with a line of sight."""
        if self.stale:
            # Now, not inside `sees`, where it would reorder `in_line` under the loop.
            self.look()
        return [other for other in self.in_line if is_enemy(other) and self.sees(other)]

    def threats(self) -> list[Monster]:
        """Those seen that are awake and could do harm from where they are."""
        if self.stale:
            self.look()
        return [
            other
            for other in self.in_line
            if isinstance(other, Monster)
            and not other.sleep
            and "friendly" not in other.traits
            and self.sees(other)
            and (
                "never_moves" not in other.traits
                or other.kind.abilities
                or self.floor.grid.distance(other.cell, self.player.cell) == 1
            )
        ]

    def flow(self) -> bytearray:
        """The steps to the player from each square nearby, shared by all that hunt them."""
        grid, cell = self.floor.grid, self.player.cell
        if self._flow_for != (cell, grid.version):
            self._flow_for = (cell, grid.version)
            kernels.flow(grid.flags_array, grid.width, cell, self._flow_array, SCRATCH)
        return self._flow

    def alert_listeners(self) -> None:
        floor, grid = self.floor, self.floor.grid
        if count := kernels.within_earshot(grid.ears_array, grid.width, self.player.cell, SCRATCH):
            for cell in _RESULTS[:count].tolist():
                floor.rouse(floor.actors[cell])
