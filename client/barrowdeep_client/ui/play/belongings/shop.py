"""The shop the character stands in."""

from collections import defaultdict
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.band.members import switches_member
from barrowdeep_client.ui.play.belongings.item_lists import carried, item_entry
from barrowdeep_client.ui.play.prompts import CountPrompt
from barrowdeep_client.ui.rows import Row, key_hints, spread, text
from barrowdeep_client.ui.wording import pounds
from barrowdeep_protocol.commands import Buy, Sell
from barrowdeep_protocol.frames import ItemView, ShopView, Ware


class Shop(Menu):
    """One side of the counter: its wares, or what it would buy."""

    def __init__(self, ui: Ui, *, selling: bool = False) -> None:
        super().__init__(ui)
        self._selling = selling
        self._rows: dict[tuple[str, int], int] = {}
        self.title = self._shop.name or ""
        self.when_empty = "You have nothing this shop wants." if selling else "Sold out."

    def stale(self) -> bool:
        return self.state.shop is None

    def corner(self) -> Row:
        return text(self._shop.owner, theme.MUTED)

    def heading(self, width: int) -> list[Row]:
        buy = text(" Buy ", theme.MUTED if self._selling else theme.CURSOR)
        sell = text(" Sell ", theme.CURSOR if self._selling else theme.MUTED)
        dealer = self.state.in_hand
        purse = text(f"{dealer.name} has " if dealer else "You have ", theme.MUTED) + text(
            f"{self._gold} gold", theme.GOLD
        )
        return [spread(buy + sell + text("  prices are for one", theme.MUTED), purse, width)]

    def entries(self) -> list[Entry]:
        if not self._selling:
            return self._shelves()
        offers = dict(self._shop.offers)
        return [self._entry(i, offers[i.id]) for i in carried(self.state) if i.id in offers]

    def press(self, key: str) -> None:
        # Not the side arrows: one of them may still be held from walking in.
        if key == "tab":
            self.close()
            self.ui.open(Shop(self.ui, selling=not self._selling))
        elif not switches_member(self.ui, key):
            super().press(key)

    def hint(self, width: int) -> Row:
        this, other = ("sell", "buy") if self._selling else ("buy", "sell")
        last = (key_for("next_member"), "next member") if self.state.band else ("Esc", "close")
        return key_hints(("letter", this), ("?", "details"), ("Tab", other), last)

    @property
    def _shop(self) -> ShopView:
        return self.state.shop or ShopView()

    @property
    def _gold(self) -> int:
        return self.state.status.gold if self.state.status else 0

    def _shelves(self) -> list[Entry]:
        """Gear does not stack, so a shop may hold several alike. They share a row and a letter."""
        alike: defaultdict[tuple[str, int], list[Ware]] = defaultdict(list)
        for ware in self._shop.wares:
            alike[ware.item.name, ware.price].append(ware)
        entries = []
        for first, *others in alike.values():
            entry = self._entry(first.item, first.price)
            if others:
                entry.label += text(f" x{len(others) + 1}", theme.MUTED)
            # The row's letter outlasts the sale of its first item.
            entry.identity = self._rows.setdefault((first.item.name, first.price), first.item.id)
            entries.append(entry)
        return entries

    def _entry(self, item: ItemView, price: int) -> Entry:
        entry = item_entry(self.ui, item, partial(self._deal, item, price))
        affordable = self._selling or price <= self._gold
        weight = text(f"{pounds(item.weight):>7}", theme.MUTED)
        entry.aside = weight + text(f"{price:>6}g", theme.GOLD if affordable else theme.MUTED)
        return entry

    def _deal(self, item: ItemView, price: int) -> None:
        most = item.count if self._selling else min(item.count, self._gold // max(1, price))
        if most < 1 and price > 0:
            self.ui.log.add(f"That costs {price} gold, and you have {self._gold}.", "notice")
            return
        verb, command = ("Sell", Sell) if self._selling else ("Buy", Buy)

        def question(count: int) -> str:
            part = f"{count} of " if item.count > 1 else ""
            return f"{verb} {part}{item.name} for {count * price} gold?"

        def deal(count: int) -> None:
            # The price agreed to, even if it has since changed: then the server refuses.
            self.ui.session.send(command(item.id, price, count))

        self.ui.open(CountPrompt(self.ui, question, 1, max(1, most), deal))
