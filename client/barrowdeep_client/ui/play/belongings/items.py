"""What can be done with a carried item, by its own key or from the inventory."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.keys import action_of, letter_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.invoking import aim, invoke
from barrowdeep_client.ui.play.belongings.item_lists import (
    ItemPicker,
    ask_how_many,
    item_entry,
    load,
)
from barrowdeep_client.ui.play.prompts import TextPrompt
from barrowdeep_client.ui.play.reading.pages import ask_about_item
from barrowdeep_client.ui.rows import Row, icon, key_hints, text, wrap
from barrowdeep_client.ui.wording import sentence_case, slot_name
from barrowdeep_protocol.commands import Drop, Fire, Inscribe, TakeOff, Throw, Use, Wear
from barrowdeep_protocol.frames import ItemView

MAX_INSCRIPTION = 24
CONSUMING_VERBS = ("drink", "read", "eat", "pour")


@dataclass(frozen=True)
class ItemAction:
    verb: str
    suits: Callable[[ItemView], bool]
    run: Callable[[Ui, ItemView], None]


def _use(ui: Ui, item: ItemView) -> None:
    invoke(ui, sentence_case(item.verb or "use"), Use(item.id), item.needs)


def _drop(ui: Ui, item: ItemView) -> None:
    ask_how_many(ui, "Drop", item, lambda count: ui.act(Drop(item.id, count)))


def _inscribe(ui: Ui, item: ItemView) -> None:
    question, editor = "Inscribe (nothing to erase):", LineEditor(MAX_INSCRIPTION)
    ui.open(TextPrompt(ui, question, editor, lambda words: ui.act(Inscribe(item.id, words))))


def _in_pack(item: ItemView) -> bool:
    return item.worn is None


def _is_device(item: ItemView) -> bool:
    return item.verb not in (None, *CONSUMING_VERBS)


ITEM_ACTIONS = {
    "drink": ItemAction("drink", lambda item: item.verb == "drink", _use),
    "read": ItemAction("read", lambda item: item.verb == "read", _use),
    "eat": ItemAction("eat", lambda item: item.verb == "eat", _use),
    "zap": ItemAction("zap", _is_device, _use),
    "use": ItemAction("use", lambda item: item.verb is not None, _use),
    "wear": ItemAction(
        "wear or wield",
        lambda item: item.fits is not None and _in_pack(item),
        lambda ui, item: ui.act(Wear(item.id)),
    ),
    "take_off": ItemAction(
        "take off", lambda item: not _in_pack(item), lambda ui, item: ui.act(TakeOff(item.id))
    ),
    "fire": ItemAction(
        "fire",
        lambda item: item.ammo,
        lambda ui, item: aim(ui, "Fire", Fire(item.id)),
    ),
    "inspect": ItemAction("inspect", lambda _: True, lambda ui, item: ask_about_item(ui, item.id)),
    "throw": ItemAction("throw", _in_pack, lambda ui, item: aim(ui, "Throw", Throw(item.id))),
    "drop": ItemAction("drop", _in_pack, _drop),
    "inscribe": ItemAction("inscribe", lambda _: True, _inscribe),
}
"""By their names in the key table, and in the order an item's menu offers them."""


def pick_item_for(ui: Ui, action: ItemAction) -> None:
    if any(map(action.suits, ui.state.items.values())):
        title = f"{action.verb.capitalize()} what?"
        ui.open(ItemPicker(ui, title, partial(action.run, ui), action.suits))
    else:
        ui.log.add(f"You have nothing to {action.verb}.", "notice")


class Belongings(Menu):
    """The pack, or what is worn."""

    def __init__(self, ui: Ui, *, worn: bool) -> None:
        super().__init__(ui)
        self._worn = worn
        self.title = "Equipment" if worn else "Inventory"
        self.when_empty = "You wear nothing." if worn else "Your pack is empty."

    def corner(self) -> Row:
        return load(self.state)

    def heading(self, width: int) -> list[Row]:
        filled = {item.worn for item in self.state.equipment}
        bare = ", ".join(slot_name(slot) for slot in self.state.slots if slot not in filled)
        return wrap(f"Empty: {bare}", width, theme.MUTED) if self._worn and bare else []

    def entries(self) -> list[Entry]:
        items = self.state.equipment if self._worn else self.state.pack
        return [item_entry(self.ui, item, partial(self._open_menu, item.id)) for item in items]

    def press(self, key: str) -> None:
        if key in ("tab", "left", "right"):
            self.close()
            self.ui.open(Belongings(self.ui, worn=not self._worn))
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        other = ("Tab", "pack" if self._worn else "worn")
        return key_hints(("letter", "choose"), ("?", "details"), other, ("Esc", "close"))

    def _open_menu(self, item_id: int) -> None:
        self.ui.open(ItemMenu(self.ui, item_id))


class ItemMenu(Menu):
    """One item's actions, under the same keys as on the map."""

    title = "Do what with it?"
    width = 54

    def __init__(self, ui: Ui, item_id: int) -> None:
        super().__init__(ui)
        self._item_id = item_id

    def stale(self) -> bool:
        return self._item_id not in self.state.items

    def heading(self, width: int) -> list[Row]:
        item = self.state.items[self._item_id]
        return wrap(item.name, width, theme.STRONG, icon(item.glyph, item.colour))

    def entries(self) -> list[Entry]:
        item = self.state.items[self._item_id]
        offered = {name: action for name, action in ITEM_ACTIONS.items() if action.suits(item)}
        if sum(action.run is _use for action in offered.values()) > 1:
            del offered["use"]
        return [
            Entry(
                name,
                text(sentence_case(item.verb if item.verb and action.run is _use else action.verb)),
                partial(action.run, self.ui, item),
                letter=letter_for(name),
            )
            for name, action in offered.items()
        ]

    def press(self, key: str) -> None:
        item = self.state.items[self._item_id]
        if action_of(key) == "use" and item.verb:
            _use(self.ui, item)
        else:
            super().press(key)
