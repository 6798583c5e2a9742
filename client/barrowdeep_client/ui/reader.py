"""Text to read in a box that scrolls."""

from abc import ABC, abstractmethod

from barrowdeep_client.ui.keys import direction_of
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, scrollbar


class Reader(Mode, ABC):
    title = ""
    width = 76
    follows_the_end = False

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._first = 0
        self._last_first = 0
        self._page = 1

    @abstractmethod
    def rows(self, width: int) -> list[Row]: ...

    def press(self, key: str) -> None:
        if key in ("escape", "enter", "q"):
            self.close()
        elif key == " ":
            self.scroll(self._page)
        elif direction := direction_of(key):
            # The diagonal keys are the ones marked PgUp, PgDn, Home and End.
            everything = self._last_first
            rows = {"n": -1, "s": 1, "ne": -self._page, "se": self._page}
            self.scroll((rows | {"nw": -everything, "sw": everything}).get(direction, 0))

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, self._last_first))

    def box(self, width: int, height: int) -> Box:
        width, height = min(width, self.width), max(1, height)
        rows = self.rows(width - 2)
        following = self.follows_the_end and self._first == self._last_first
        self._page = max(1, height - 1)
        self._last_first = max(0, len(rows) - height)
        self._first = self._last_first if following else min(self._first, self._last_first)
        shown = rows[self._first : self._first + height]
        return Box(self.title, width, scrollbar(shown, self._first, len(rows), width))

    def hint(self, width: int) -> Row:
        scrolling = [("↑↓", "scroll"), ("Space", "next page")] if self._last_first else []
        return key_hints(*scrolling, ("Esc", "close"))
