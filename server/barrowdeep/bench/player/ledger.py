"""How much of everything a world should hold, by what it has made and destroyed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any
from unittest.mock import patch

from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.containers import Container
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.world import floors as floors_module
from barrowdeep.world import world as world_module
from barrowdeep.world.world import World

_MONEY = "gold"


def _entry(item: Item) -> str:
    return _MONEY if item.category.money else item.kind.id


def containers_of(floors: Iterable[Floor], players: Iterable[Player]) -> list[Container]:
    return [
        *(container for floor in floors for container in floor.containers()),
        *(own for player in players for own in (player.pack, player.locker)),
    ]


def purses_of(world: World) -> list[Player]:
    """The characters in memory, their companions, and the adventurers on the guilds' rolls."""
    return [
        *world.characters.values(),
        *(it for each in world.characters.values() if each.band for it in each.band.companions),
        *(adventurer for roll in world.rolls.values() for adventurer in roll),
    ]


def holdings(world: World) -> Counter[str]:
    """By kind. Purses and all kinds of money count as one."""
    players = purses_of(world)
    totals = Counter({_MONEY: sum(player.gold for player in players)})
    for container in containers_of(world.floors, players):
        for item in container.items:
            totals[_entry(item)] += item.count
    return totals


class Ledger:
    """Listens at each lawful source and sink, so that the rules pay nothing when nobody audits."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.expected = holdings(world)

    def discrepancies(self) -> list[str]:
        """Each is told once."""
        expected, held = self.expected, holdings(self.world)
        self.expected = held
        return [
            f"{held[kind] - expected[kind]:+} {kind} is not accounted for"
            for kind in sorted(held.keys() | expected.keys())
            if held[kind] != expected[kind]
        ]

    @contextmanager
    def kept(self) -> Iterator[None]:
        taps: list[tuple[ModuleType, str, Callable[..., Any]]] = [
            (custody, "create", self._create),
            (custody, "destroy", self._destroy),
            (custody, "trade", self._trade),
            (custody, "pay", self._pay),
            (floors_module, "dismantle", self._dismantle),
            (world_module, "die", self._die),
        ]
        with ExitStack() as stack:
            for module, name, tap in taps:
                stack.enter_context(patch.object(module, name, _around(getattr(module, name), tap)))
            yield

    def _create(self, draft: Item, into: Container) -> None:
        self.expected[_entry(draft)] += draft.count

    def _destroy(self, item: Item, source: Container, count: int | None = None) -> None:
        self.expected[_entry(item)] -= item.count if count is None else count

    def _trade(self, *deal: Any, **changes: Any) -> None:
        """Shops have no purse that runs out."""
        self.expected[_MONEY] += deal[5]

    def _pay(self, player: Player, gold: int) -> None:
        self.expected[_MONEY] += gold

    def _dismantle(self, floor: Floor) -> None:
        for container in floor.containers():
            for item in container.items:
                # An artifact goes through `destroy`.
                self.expected[_entry(item)] -= 0 if item.artifact else item.count

    def _die(self, world: World, player: Player, death: object) -> None:
        if "no_death" in player.floor.laws:
            self.expected[_MONEY] -= player.gold * world.content.tuning.defeat_percent // 100


def _around(original: Callable[..., Any], tap: Callable[..., None]) -> Callable[..., Any]:
    def tapped(*arguments: Any, **named: Any) -> Any:
        tap(*arguments, **named)
        return original(*arguments, **named)

    return tapped
