"""The places an item can be."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from barrowdeep.content.items import Shop, ShopOwner
from barrowdeep.rules.items.item import Item

if TYPE_CHECKING:
    from barrowdeep.rules.actor import Actor
    from barrowdeep.rules.floor import Floor
    from barrowdeep.rules.player import Player


class Container:
    __slots__ = ("capacity", "items")

    def __init__(self, capacity: int | None = None) -> None:
        self.items: tuple[Item, ...] = ()
        """Replaced whole at every change, so `is` tells whether anything has changed."""
        self.capacity = capacity
        """In stacks; what is worn takes no room."""

    @property
    def site(self) -> Player | Floor:
        """Where the artifact registry says its contents are."""
        raise NotImplementedError

    def changed(self) -> None:
        raise NotImplementedError

    def claim(self, item: Item) -> Item:
        """The item as it would be in here."""
        return item

    def find(self, item_id: int | None) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None)

    def free_slots(self) -> int:
        if self.capacity is None:
            return 2**31
        return max(
            0, self.capacity - sum(not (item.worn or item.category.roomless) for item in self.items)
        )

    def room_for(self, item: Item) -> int:
        """How many of the stack would fit."""
        if item.category.roomless or self.free_slots():
            return item.count
        item = self.claim(item)
        spare = sum(held.stack_limit - held.count for held in self.items if held.stacks_with(item))
        return min(item.count, spare)


class Pack(Container):
    """All that an actor carries or wears. Only a player's has a capacity."""

    __slots__ = ("owner",)

    def __init__(self, owner: Actor, capacity: int | None = None) -> None:
        super().__init__(capacity)
        self.owner = owner

    @property
    def site(self) -> Player | Floor:
        return self.owner.floor if self.capacity is None else cast("Player", self.owner)

    def changed(self) -> None:
        self.owner.refresh()

    def claim(self, item: Item) -> Item:
        if self.capacity is None or item.economy:
            return item
        return replace(item, economy=cast("Player", self.owner).mode.economy)

    def worn_in(self, slot: str) -> Item | None:
        return next((item for item in self.items if item.worn == slot), None)


class Locker(Pack):
    __slots__ = ()

    def changed(self) -> None:
        cast("Player", self.owner).touch()


class Pile(Container):
    """What lies on one square. It is on the floor's list only while it holds something."""

    __slots__ = ("cell", "floor", "left_by", "touched")

    def __init__(self, floor: Floor, cell: int) -> None:
        super().__init__()
        self.floor = floor
        self.cell = cell
        self.left_by: set[int] = set()
        """Characters who have put things here, which other players' magic must spare."""
        self.touched = floor.clock.now

    @property
    def site(self) -> Floor:
        return self.floor

    def changed(self) -> None:
        self.touched = self.floor.clock.now
        self.floor.pile_changed(self)


class Stock(Container):
    """A shop's shelves."""

    __slots__ = ("floor", "owner", "shop")

    def __init__(self, floor: Floor, shop: Shop, owner: ShopOwner) -> None:
        super().__init__()
        self.floor = floor
        self.shop = shop
        self.owner = owner

    @property
    def site(self) -> Floor:
        return self.floor

    def changed(self) -> None:
        self.floor.contents_version += 1
        for player in self.floor.players:
            if self.floor.shop_at(player.cell) is self:
                player.notify()
