"""A list to choose from, by letter or with the arrows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from string import ascii_letters

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import (
    Box,
    Row,
    key_hints,
    rule,
    scrollbar,
    spread,
    styled,
    text,
    wrap,
)

# Letters choose, so here the vi keys cannot move.
_MOVES = {"up": -1, "8": -1, "down": 1, "2": 1, "pageup": -10, "9": -10, "pagedown": 10, "3": 10}


@dataclass
class Entry:
    identity: Hashable
    """What keeps its letter and the highlight with it when the list changes."""
    label: Row
    choose: Callable[[], None]
    aside: Row = field(default_factory=list)
    letter: str = ""
    """Without one, it is given the next that is free."""
    note: str = ""
    """Shown beneath the list while highlighted."""
    details: Callable[[], None] | None = None


class Menu(Mode, ABC):
    title = ""
    when_empty = "Nothing."
    width = 72
    note_height = 0

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._letters: dict[Hashable, str] = {}
        self._highlighted: Hashable = None
        self._position = 0
        self._first = 0

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    def corner(self) -> Row:
        return []

    def heading(self, width: int) -> list[Row]:
        """Rows that stay above the list."""
        return []

    def highlighted(self) -> Entry | None:
        entries = self._refresh()
        return entries[self._position] if entries else None

    def press(self, key: str) -> None:
        entries = self._refresh()
        if key == "escape" or not entries:
            super().press(key)
        elif key in ("up", "8", "down", "2"):
            self._highlight(entries, (self._position + _MOVES[key]) % len(entries))
        elif key in _MOVES:
            self.scroll(_MOVES[key])
        elif key in ("home", "end"):
            self._highlight(entries, 0 if key == "home" else len(entries) - 1)
        elif key == "enter":
            entries[self._position].choose()
        elif key == "?" and (details := entries[self._position].details):
            details()
        elif chosen := next((entry for entry in entries if entry.letter == key), None):
            self._highlight(entries, entries.index(chosen))
            chosen.choose()

    def scroll(self, rows: int) -> None:
        if entries := self._refresh():
            self._highlight(entries, max(0, min(self._position + rows, len(entries) - 1)))

    def box(self, width: int, height: int) -> Box:
        width = min(width, self.width)
        above, below = self.heading(width), self._note(width)
        rows = self.list_rows(width, height - len(above) - len(below))
        return Box(self.title, width, (above + rows + below)[:height], self.corner())

    def list_rows(self, width: int, height: int) -> list[Row]:
        entries = self._refresh()
        if not entries:
            return wrap(self.when_empty, width, theme.MUTED)
        height = max(1, height)
        self._first = max(0, min(self._first, self._position, len(entries) - height))
        self._first = max(self._first, self._position - height + 1)
        room = width - 2 if len(entries) > height else width
        rows = []
        for entry in entries[self._first : self._first + height]:
            current = entry is entries[self._position]
            lead = text(f"{'>' if current else ' '}{entry.letter:1} ", theme.KEY)
            row = spread(lead + entry.label, entry.aside, room)
            rows.append(styled(row, theme.SELECTED) if current else row)
        return scrollbar(rows, self._first, len(entries), width)

    def hint(self, width: int) -> Row:
        entry = self.highlighted()
        if entry is None:
            return key_hints(("Esc", "back"))
        details = [("?", "details")] if entry.details else []
        return key_hints(("letter/Enter", "choose"), *details, ("Esc", "back"))

    def _note(self, width: int) -> list[Row]:
        if not (self.note_height and (entry := self.highlighted())):
            return []
        padded = wrap(entry.note, width) + [[]] * self.note_height
        return [rule(width), *padded[: self.note_height]]

    def _refresh(self) -> list[Entry]:
        entries = self.entries()
        # A letter is never passed on while the menu is open: if a thief takes the potion
        # under a finger that is already falling, the key must not pick its neighbour.
        taken = {*self._letters.values(), *(entry.letter for entry in entries)}
        free = (letter for letter in ascii_letters if letter not in taken)
        for position, entry in enumerate(entries):
            if not entry.letter:
                if entry.identity not in self._letters:
                    self._letters[entry.identity] = next(free, "")
                entry.letter = self._letters[entry.identity]
            if entry.identity == self._highlighted:
                self._position = position
        if entries:
            self._highlight(entries, min(self._position, len(entries) - 1))
        return entries

    def _highlight(self, entries: list[Entry], position: int) -> None:
        self._position = position
        self._highlighted = entries[position].identity
