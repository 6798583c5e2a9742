"""The one place where items are made, moved, changed and destroyed.

Each operation first works out every container's new contents and tells the artifact registry;
only then does it store them, all in one step that cannot fail. So an item is never half moved.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from barrowdeep.rules.items.containers import Container, Pile
from barrowdeep.rules.items.item import Item

if TYPE_CHECKING:
    from barrowdeep.rules.player import Player

Items = tuple[Item, ...]
Payment = tuple["Player", int]
"""A purse, and what it gains."""


class CustodyError(Exception):
    """A rule asked for the impossible. Nothing has changed."""


def create(draft: Item, into: Container) -> Item:
    """Brings an item into the world, and returns the stack that holds it."""
    realm = into.site.realm
    contents, stack = _with(into, replace(draft, id=realm.new_item_id()))
    artifact = draft.artifact
    report = partial(realm.artifacts.created, artifact, into.site) if artifact else None
    _store({into: contents}, report)
    return stack


def move(
    item: Item, source: Container, into: Container, count: int | None = None, **changes: Any
) -> Item:
    """Moves the stack, or `count` of it, and returns the stack that now holds what was moved."""
    return _move(item, source, into, item.count if count is None else count, changes)


def _move(
    item: Item,
    source: Container,
    into: Container,
    count: int,
    changes: dict[str, Any],
    *payments: Payment,
) -> Item:
    if source is into:
        raise CustodyError("an item cannot be moved to where it is")
    realm = into.site.realm
    left = _without(source, item, count)
    item_id = item.id if count == item.count else realm.new_item_id()
    contents, stack = _with(into, replace(item, id=item_id, count=count, worn=None, **changes))
    report = partial(realm.artifacts.moved, item.artifact, into.site) if item.artifact else None
    _store({source: left, into: contents}, report, *payments)
    return stack


def destroy(item: Item, source: Container, count: int | None = None) -> None:
    left = _without(source, item, item.count if count is None else count)
    registry = source.site.realm.artifacts
    report = partial(registry.destroyed, item.artifact) if item.artifact else None
    _store({source: left}, report)


def alter(item: Item, source: Container, **changes: Any) -> Item:
    """Changes anything about an item but what it is and how many there are."""
    if item not in source.items or changes.keys() & {"id", "kind", "count", "artifact"}:
        raise CustodyError(f"cannot alter {item.kind.id} so")
    altered = replace(item, **changes)
    source.items = tuple(altered if held is item else held for held in source.items)
    source.changed()
    return altered


def wear(item: Item, pack: Container, slot: str) -> Item:
    """Puts an item on, identified, and whatever was in that slot back in the pack."""
    if item not in pack.items:
        raise CustodyError(f"{item.kind.id} is not there to wear")
    worn = replace(item, worn=slot, identified=True)
    pack.items = tuple(
        worn if held is item else replace(held, worn=None) if held.worn == slot else held
        for held in pack.items
    )
    pack.changed()
    return worn


def restack(source: Container) -> None:
    """Joins the stacks that have become alike."""
    merged = Container()
    for item in source.items:
        merged.items, _ = _with(merged, item)
    if len(merged.items) < len(source.items):
        source.items = merged.items
        source.changed()


def bank(coins: Item, source: Pile, player: Player) -> None:
    """Turns money on the floor into money in the purse."""
    _store({source: _without(source, coins, coins.count)}, None, (player, coins.count))


def unbank(coins: Item, player: Player, into: Container) -> None:
    """Turns money in the purse into the drafted coins, which stay in its economy."""
    contents, _ = _with(into, replace(player.pack.claim(coins), id=player.realm.new_item_id()))
    _store({into: contents}, None, (player, -coins.count))


def trade(
    item: Item,
    source: Container,
    into: Container,
    count: int,
    customer: Player,
    gold: int,
    **changes: Any,
) -> Item:
    """Moves an item and changes the customer's gold by `gold`: both, or neither."""
    return _move(item, source, into, count, changes, (customer, gold))


def pay(player: Player, gold: int) -> None:
    """Gold that comes from nowhere in the world, or if negative goes there: a fee, a prize."""
    _store({}, None, (player, gold))


class Lot(NamedTuple):
    """What one side of an exchange gives: items with their counts, and gold."""

    giver: Player
    items: list[tuple[Item, int]]
    gold: int


def exchange(first: Lot, second: Lot) -> None:
    """Swaps two lots whole, or raises. Each pack has the room that its own lot leaves."""
    packs = {lot.giver: Container(lot.giver.pack.capacity) for lot in (first, second)}
    for lot in (first, second):
        if not 0 <= lot.gold <= lot.giver.gold:
            raise CustodyError("the purse does not hold that much")
        pack = packs[lot.giver]
        pack.items = lot.giver.pack.items
        for item, count in lot.items:
            pack.items = _without(pack, item, count)
    realm, arrivals = first.giver.realm, []
    for lot, taker in ((first, second.giver), (second, first.giver)):
        for item, count in lot.items:
            item_id = item.id if count == item.count else realm.new_item_id()
            given = taker.pack.claim(replace(item, id=item_id, count=count, worn=None))
            packs[taker].items, _ = _with(packs[taker], given)
            arrivals += [(item.artifact, taker)] if item.artifact else []

    def report() -> None:
        for artifact, taker in arrivals:
            realm.artifacts.moved(artifact, taker)

    balance = first.gold - second.gold
    contents: dict[Container, Items] = {player.pack: pack.items for player, pack in packs.items()}
    _store(contents, report, (first.giver, -balance), (second.giver, balance))


def _store(
    contents: dict[Container, Items],
    report: Callable[[], None] | None = None,
    *payments: Payment,
) -> None:
    """`report` tells the artifact registry, which may still refuse."""
    if any(player.gold + gain < 0 for player, gain in payments):
        raise CustodyError("the purse does not hold that much")
    if report:
        report()
    # From here to the notices, plain assignments only.
    for player, gain in payments:
        player.gold += gain
    for container, items in contents.items():
        container.items = items
        if isinstance(container, Pile):
            if items:
                container.floor.piles[container.cell] = container
            else:
                container.floor.piles.pop(container.cell, None)
    # Each side is told, and so saved, even if telling another fails.
    with ExitStack() as notices:
        for container in contents:
            notices.callback(container.changed)
        for player, _ in payments:
            notices.callback(player.touch)


def _without(source: Container, item: Item, count: int) -> Items:
    if item not in source.items or not 0 < count <= item.count:
        raise CustodyError(f"{count} of {item.kind.id} is not there to take")
    if count == item.count:
        return tuple(held for held in source.items if held is not item)
    rest = replace(item, count=item.count - count)
    return tuple(rest if held is item else held for held in source.items)


def _with(into: Container, item: Item) -> tuple[Items, Item]:
    if not 0 < item.count <= item.stack_limit or into.room_for(item) < item.count:
        raise CustodyError(f"no room for {item.count} of {item.kind.id}")
    contents, item = list(into.items), into.claim(item)
    left = item.count
    for index, held in enumerate(contents):
        if held.stacks_with(item) and (joining := min(left, held.stack_limit - held.count)):
            contents[index] = replace(held, count=held.count + joining)
            left -= joining
            if not left:
                return tuple(contents), contents[index]
    rest = item if left == item.count else replace(item, count=left)
    return (*contents, rest), rest
