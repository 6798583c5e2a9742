"""Every command, found by typing part of what it does."""

from collections.abc import Callable
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.keys import TABLE_IN_USE, by_action, keys_of
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.rows import Row, key_hints, text
from barrowdeep_client.ui.wording import sentence_case
from barrowdeep_protocol.common import STEPS


class Palette(Menu):
    title = "Do what?"
    when_empty = "No command matches."
    width = 48
    takes_text = True

    def __init__(self, ui: Ui, perform: Callable[[str], None]) -> None:
        super().__init__(ui)
        self._perform = perform
        self._search = LineEditor(40)

    def heading(self, width: int) -> list[Row]:
        return [text("Find: ", theme.MUTED) + self._search.row(width - 6)]

    def entries(self) -> list[Entry]:
        typed = self._search.value.casefold().strip()
        found = [
            binding
            for action, binding in by_action(TABLE_IN_USE).items()
            if action.removeprefix("run_") not in STEPS and action != "palette"
            if all(word in f"{action} {binding.meaning}".casefold() for word in typed.split())
        ]
        found.sort(key=lambda b: not (b.meaning.startswith(typed) or b.action.startswith(typed)))
        return [
            Entry(
                (typed, binding.action),
                text(sentence_case(binding.meaning)),
                partial(self._run, binding.action),
                text(keys_of(binding), theme.KEY),
                letter=" ",
            )
            for binding in found
        ]

    def press(self, key: str) -> None:
        if key in ("escape", "enter", "up", "down", "pageup", "pagedown"):
            super().press(key)
        else:
            self._search.press(key)
            self._position = 0

    def paste(self, words: str) -> None:
        self._search.insert(words)

    def hint(self, width: int) -> Row:
        return key_hints(("type", "to find"), ("Enter", "do it"), ("Esc", "close"))

    def _run(self, action: str) -> None:
        self.close()
        self._perform(action)
