"""The table of command handlers, and what they all lean on."""

from collections.abc import Callable
from typing import Any, TypeVar

from barrowdeep.rules.events import Reason, RefusedError
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player, Routine
from barrowdeep.rules.space import flight
from barrowdeep_protocol.commands import Aim, Command
from barrowdeep_protocol.common import STEPS, Direction

REACH = 18
"""How far a player's bolts, balls and shots fly."""

Handler = Callable[[Player, Any], float]
"""Carries out a command, and returns the turns it took."""
HandlerT = TypeVar("HandlerT", bound=Handler)

HANDLERS: dict[type[Command], Handler] = {}
TIMELESS: set[type[Command]] = set()
"""Commands that never wait for the character to be ready."""


def performs(command: type[Command], timeless: bool = False) -> Callable[[HandlerT], HandlerT]:
    def register(handler: HandlerT) -> HandlerT:
        HANDLERS[command] = handler
        if timeless:
            TIMELESS.add(command)
        return handler

    return register


def beside(player: Player, direction: Direction | None) -> int:
    dx, dy = STEPS[direction] if direction else (0, 0)
    return player.cell + dy * player.floor.grid.width + dx


def carried(player: Player, item_id: int | None) -> Item:
    if not (item := player.pack.find(item_id)):
        raise RefusedError(Reason.NO_ITEM)
    return item


def how_many(item: Item, count: int | None) -> int:
    if count is not None and not 0 < count <= item.count:
        raise RefusedError(Reason.TOO_FEW)
    return count or item.count


def aimed_at(player: Player, aim: Aim) -> int:
    """The cell that something aimed flies towards."""
    floor = player.floor
    grid = floor.grid
    if aim is None:
        targets = [
            other.cell
            for other in player.sight.monsters()
            if flight.reaches(floor, player.cell, other.cell)
        ]
        cell = min(targets, key=lambda cell: grid.distance(player.cell, cell), default=player.cell)
    elif isinstance(aim, str):
        cell = beside(player, aim)
    else:
        x, y = aim
        cell = y * grid.width + x if 0 <= x < grid.width and 0 <= y < grid.height else player.cell
    if cell == player.cell:
        raise RefusedError(Reason.NO_TARGET)
    return player.cell + floor.rng.choice(grid.neighbours) if "confused" in player.traits else cell


def keep_doing(player: Player, command: Command, hurries: bool = False) -> Routine:
    """Repeats the command each turn, until the handler or anything else disturbs the player."""
    if not player.routine:
        player.routine = Routine(command, set(player.sight.threats()), hurries)
    return player.routine


def keep_aiming(player: Player, command: Command, aim: Aim) -> int:
    """Like `aimed_at`, but repeats the command at the monster first aimed at, while it can."""
    floor, routine = player.floor, player.routine
    if routine and (quarry := routine.quarry):
        clear = quarry.present and flight.reaches(floor, player.cell, quarry.cell)
        if (
            not clear
            or not player.sight.sees(quarry)
            or floor.grid.distance(player.cell, quarry.cell) > REACH
        ):
            raise RefusedError(Reason.NO_TARGET)
        y, x = divmod(quarry.cell, floor.grid.width)
        return aimed_at(player, (x, y))
    cell = aimed_at(player, aim)
    in_the_way = (floor.actors.get(at) for at in flight.path(floor, player.cell, cell, REACH))
    seen = (
        other for other in in_the_way if isinstance(other, Monster) and player.sight.sees(other)
    )
    if (
        quarry := floor.actors.get(cell)
        if floor.actors.get(cell) in player.sight.monsters()
        else next(seen, None)
    ):
        keep_doing(player, command).quarry = quarry
    return cell
