"""One line of text being typed."""

import unicodedata

from rich.cells import cell_len

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.rows import Row, crop, fit, text
from barrowdeep_protocol.text import printable


class LineEditor:
    def __init__(self, limit: int, value: str = "", *, secret: bool = False) -> None:
        self.limit = limit
        self.secret = secret
        self.value = ""
        self._caret = 0
        self.insert(value)

    def insert(self, words: str) -> None:
        words = printable(unicodedata.normalize("NFC", words.replace("\u3000", " ")))[
            : self.limit - len(self.value)
        ]
        self._replace(self._caret, self._caret, words)

    def clear(self) -> None:
        self._replace(0, len(self.value))

    def press(self, key: str) -> None:
        caret = self._caret
        match key:
            case "left":
                self._caret = max(0, caret - 1)
            case "right":
                self._caret = min(len(self.value), caret + 1)
            case "home" | "ctrl+a":
                self._caret = 0
            case "end" | "ctrl+e":
                self._caret = len(self.value)
            case "backspace":
                self._replace(max(0, caret - 1), caret)
            case "delete":
                self._replace(caret, caret + 1)
            case "ctrl+u":
                self.clear()
            case "ctrl+w":
                self._replace(self.value[:caret].rstrip().rfind(" ") + 1, caret)
            case _ if len(key) == 1:
                self.insert(key)

    def row(self, width: int, *, focused: bool = True) -> Row:
        """Scrolled sideways to keep the caret in sight."""
        shown = ("•" * len(self.value) if self.secret else self.value) + " "
        before, under, after = shown[: self._caret], shown[self._caret], shown[self._caret + 1 :]
        row = text(before) + text(under, theme.CURSOR if focused else theme.PLAIN) + text(after)
        start = max(0, cell_len(before + under) - width)
        return fit(crop(row, start, start + width), width)

    def _replace(self, start: int, end: int, words: str = "") -> None:
        self.value = self.value[:start] + words + self.value[end:]
        self._caret = start + len(words)
