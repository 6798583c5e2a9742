"""The character's locker in town."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.item_lists import ask_how_many, item_entry
from barrowdeep_client.ui.rows import Row, key_hints, text
from barrowdeep_protocol.commands import Fetch, Stash
from barrowdeep_protocol.frames import ItemView, LockerView


class Locker(Menu):
    """One side of it: what it holds, or what could be put in."""

    title = "Your locker"

    def __init__(self, ui: Ui, *, storing: bool = False) -> None:
        super().__init__(ui)
        self._storing = storing
        self.when_empty = "Your pack is empty." if storing else "It is empty. Tab puts things in."

    def stale(self) -> bool:
        return self.state.locker is None

    def corner(self) -> Row:
        return text(f"{len(self._locker.items)}/{self._locker.size} used", theme.MUTED)

    def heading(self, width: int) -> list[Row]:
        take = text(" Take out ", theme.MUTED if self._storing else theme.CURSOR)
        return [take + text(" Put in ", theme.CURSOR if self._storing else theme.MUTED)]

    def entries(self) -> list[Entry]:
        items = self.state.pack if self._storing else self._locker.items
        return [item_entry(self.ui, item, partial(self._move, item)) for item in items]

    def press(self, key: str) -> None:
        if key == "tab":
            self.close()
            self.ui.open(Locker(self.ui, storing=not self._storing))
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        this, other = ("put in", "take out") if self._storing else ("take out", "put in")
        return key_hints(("letter", this), ("?", "details"), ("Tab", other), ("Esc", "close"))

    @property
    def _locker(self) -> LockerView:
        return self.state.locker or LockerView()

    def _move(self, item: ItemView) -> None:
        verb, command = ("Put in", Stash) if self._storing else ("Take out", Fetch)
        send = self.ui.session.send
        ask_how_many(self.ui, verb, item, lambda count: send(command(item.id, count)))
