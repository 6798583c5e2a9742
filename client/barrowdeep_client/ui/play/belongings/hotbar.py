"""Keys bound to a kind of item or a spell, wherever in the pack it is."""

import re
from functools import partial

from barrowdeep_client.preferences import Shortcut
from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import HOTBAR, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.invoking import invoke
from barrowdeep_client.ui.play.belongings.item_lists import carried, item_entry
from barrowdeep_client.ui.play.reflexes import NO_ENEMY, cast_quickly, enemies
from barrowdeep_client.ui.rows import Row, glyph, text
from barrowdeep_protocol.commands import Fire, Throw, Use, Wear
from barrowdeep_protocol.frames import ItemView

SPELL_LABEL = 7
_COUNT_AND_REMARKS = re.compile(r"^(\d+|an?|the) | [({\[<].*", re.IGNORECASE)


def _stock(state: GameState, shortcut: Shortcut) -> list[ItemView]:
    return [item for item in carried(state) if item.kind == shortcut.kind]


def use_slot(ui: Ui, slot: int) -> None:
    shortcut = ui.habits.hotbar.get(slot)
    if shortcut is None:
        key = key_for(HOTBAR[slot - 1])
        ui.log.add(f"Nothing is on {key}: {key_for('hotbar')} sets the hotbar.", "notice")
    elif shortcut.sort == "spell":
        cast_quickly(ui, shortcut.kind)
    elif not (stock := _stock(ui.state, shortcut)):
        ui.log.add(f"You have none left: {shortcut.name}.", "warning")
    elif item := next((item for item in stock if item.ready), None):
        _use(ui, item)
    else:
        ui.log.add(f"Empty or recharging: {shortcut.name}.", "warning")


def _use(ui: Ui, item: ItemView) -> None:
    if item.fits and not item.worn and not item.ammo:
        ui.act(Wear(item.id))
    elif item.verb and item.needs != "aim":
        invoke(ui, item.name, Use(item.id), item.needs)
    elif item.worn and not item.verb and not item.ammo:
        ui.log.add(f"You are already using {item.name}.", "notice")
    elif not enemies(ui.state):
        ui.log.add(NO_ENEMY, "notice")
    elif item.verb:
        ui.act(Use(item.id))
    else:
        ui.act(Fire(item.id, till_kill=ui.habits.till_kill) if item.ammo else Throw(item.id))


def hotbar_row(ui: Ui) -> Row:
    row: Row = []
    for slot, action in enumerate(HOTBAR, 1):
        if shortcut := ui.habits.hotbar.get(slot):
            row += text(f" {key_for(action)} ", theme.KEY)
            if shortcut.sort == "spell":
                row += text(shortcut.name[:SPELL_LABEL].strip(), theme.NOTICE)
            elif stock := _stock(ui.state, shortcut):
                row += text(glyph(stock[0].glyph), theme.ink(stock[0].colour))
                row += text(str(sum(item.count for item in stock)))
            else:
                row += text("none", theme.MUTED)
    return row + text(" ") if row else row


class HotbarMenu(Menu):
    title = "Hotbar: set which key?"
    width = 54

    def entries(self) -> list[Entry]:
        ui, hotbar = self.ui, self.ui.habits.hotbar
        return [
            Entry(
                slot,
                text(f"{key_for(action):4}", theme.KEY)
                + (text(hotbar[slot].name) if slot in hotbar else text("empty", theme.MUTED)),
                partial(ui.open, ShortcutPicker(ui, slot)),
            )
            for slot, action in enumerate(HOTBAR, 1)
        ]


class ShortcutPicker(Menu):
    def __init__(self, ui: Ui, slot: int) -> None:
        super().__init__(ui)
        self._slot = slot
        self.title = f"Put what on {key_for(HOTBAR[slot - 1])}?"

    def entries(self) -> list[Entry]:
        entries = [
            Entry(s.id, text(s.name), partial(self._bind, Shortcut("spell", s.id, s.name)))
            for s in self.state.spells
            if s.state == "known"
        ]
        for item in carried(self.state):
            if item.kind:
                shortcut = Shortcut("item", item.kind, _COUNT_AND_REMARKS.sub("", item.name))
                entries.append(item_entry(self.ui, item, partial(self._bind, shortcut)))
        return [*entries, Entry((), text("Nothing", theme.MUTED), partial(self._bind, None))]

    def _bind(self, shortcut: Shortcut | None) -> None:
        if shortcut:
            self.ui.habits.hotbar[self._slot] = shortcut
        else:
            self.ui.habits.hotbar.pop(self._slot, None)
        self.ui.save_habits()
        self.close()
