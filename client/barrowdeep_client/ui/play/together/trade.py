"""The trade screen: both offers, and confirming exactly what is shown."""

from functools import partial
from time import monotonic

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.item_lists import ItemPicker, item_entry
from barrowdeep_client.ui.play.prompts import CountPrompt
from barrowdeep_client.ui.play.reading.pages import ask_about_item
from barrowdeep_client.ui.play.together.people import PlayerPicker
from barrowdeep_client.ui.rows import Box, Row, key_hints, spread, text, wrap
from barrowdeep_client.ui.wording import counted
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame, ItemView, Offer, TradeView
from barrowdeep_protocol.social import CloseTrade, ConfirmTrade, OpenTrade, SetOffer

MOST_ITEMS = 26
SECOND_LOOK_SECONDS = 1.0
"""After an offer shrinks, a finger that was already falling must not accept it."""


def trade_screen(ui: Ui) -> Menu:
    if ui.state.trade:
        return Trade(ui)
    return PlayerPicker(ui, "Trade with whom?", lambda name: ui.act(OpenTrade(name)))


class Trade(Menu):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._heard = self._shown = self._trade
        self._notice = ""
        self._wary_until = 0.0
        self._unheard: SetOffer | None = None
        """Built on in place of the server's copy, so that a slow link loses no change."""
        self.title = f"Trade with {self._trade.partner}"

    def stale(self) -> bool:
        return self._trade.partner != self._shown.partner

    def receive(self, message: ServerMessage) -> None:
        if not isinstance(message, Frame):
            return
        if self.ui.session.settled:
            self._unheard = None
        before, now = self._heard, self._trade
        self._heard = now
        if now.version == before.version:
            return
        old, new = before.theirs or Offer(), now.theirs or Offer()
        theirs_changed = (old.items, old.gold) != (new.items, new.gold)
        whose = f"{now.partner}'s" if theirs_changed else "Your"
        self._notice = f"{whose} offer changed: confirmations are reset."
        if new.gold < old.gold or any(item not in new.items for item in old.items):
            self._wary_until = monotonic() + SECOND_LOOK_SECONDS

    def box(self, width: int, height: int) -> Box:
        self._shown = self._trade
        return super().box(width, height)

    def heading(self, width: int) -> list[Row]:
        rows = [
            self._summary("You give", self._mine, width),
            self._summary("You get ", self._theirs, width),
        ]
        notice = "" if self._mine.confirmed else self._notice
        return rows + wrap(notice, width, theme.WARNING + theme.UNIQUE)

    def entries(self) -> list[Entry]:
        ui, entries = self.ui, []
        for item in self._theirs.items:
            entries.append(item_entry(ui, item, partial(ask_about_item, ui, item.id)))
            entries[-1].label[:0] = text("get  ", theme.GOOD)
        for item in self._mine.items:
            entries.append(item_entry(ui, item, partial(self._set_count, item.id, 0)))
            entries[-1].label[:0] = text("give ", theme.WARNING)
        return [
            Entry("add", text("Offer an item"), self._pick_item, letter="o"),
            Entry("gold", text("Offer gold"), self._ask_gold, letter="g"),
            Entry("confirm", text("Confirm this trade"), self._confirm, letter="y"),
            *entries,
        ]

    def press(self, key: str) -> None:
        if key == "escape":
            self.ui.act(CloseTrade())
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        return key_hints(("letter", "inspect or take back"), ("?", "details"), ("Esc", "call off"))

    @property
    def _trade(self) -> TradeView:
        return self.state.trade or TradeView()

    @property
    def _mine(self) -> Offer:
        return self._trade.mine or Offer()

    @property
    def _theirs(self) -> Offer:
        return self._trade.theirs or Offer()

    @property
    def _offer(self) -> SetOffer:
        mine = self._mine
        return self._unheard or SetOffer([(i.id, i.count) for i in mine.items], mine.gold)

    def _summary(self, label: str, offer: Offer, width: int) -> Row:
        who = "You" if offer is self._trade.mine else self._trade.partner
        count = sum(item.count for item in offer.items)
        goods = text(f"{label} ", theme.MUTED) + text(f"{offer.gold} gold", theme.GOLD)
        goods += text(f", {counted(count, 'item')}")
        if offer.confirmed:
            return spread(goods, text(f"{who}: CONFIRMED", theme.GOOD), width)
        return spread(goods, text(f"{who}: not confirmed", theme.MUTED), width)

    def _confirm(self) -> None:
        if monotonic() < self._wary_until:
            self._notice = "That offer has only just changed. Look again, then confirm."
        else:
            self.ui.session.send(ConfirmTrade(self._shown.version))

    def _pick_item(self) -> None:
        def chosen(item: ItemView) -> None:
            picker.close()
            offer = partial(self._set_count, item.id)
            if item.count == 1:
                offer(1)
            else:
                question = f"Offer from {item.name}."
                self.ui.open(CountPrompt(self.ui, lambda _: question, 1, item.count, offer))

        picker = ItemPicker(self.ui, "Offer what?", chosen, lambda item: item.worn is None)
        self.ui.open(picker)

    def _ask_gold(self) -> None:
        def offer(gold: int) -> None:
            self._send(SetOffer(self._offer.items, gold))

        purse = self.state.status.gold if self.state.status else 0
        self.ui.open(
            CountPrompt(
                self.ui, lambda gold: f"Offer {gold} gold.", self._offer.gold, purse, offer, least=0
            )
        )

    def _set_count(self, item: int, count: int) -> None:
        counts = dict(self._offer.items) | {item: count}
        items = [(each, number) for each, number in counts.items() if number]
        self._send(SetOffer(items[:MOST_ITEMS], self._offer.gold))

    def _send(self, offer: SetOffer) -> None:
        self._unheard = offer
        self.ui.session.send(offer)
