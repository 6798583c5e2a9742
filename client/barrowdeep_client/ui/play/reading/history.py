"""Past messages, and searching them."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.reader import Reader
from barrowdeep_client.ui.rows import (
    Row,
    key_hints,
    text,
)


class History(Reader):
    title = "Messages"
    width = 110
    follows_the_end = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._search = LineEditor(60)

    def press(self, key: str) -> None:
        if self.takes_text and key in ("enter", "escape"):
            self.takes_text = False
            if key == "escape":
                self._search.clear()
        elif self.takes_text:
            self._search.press(key)
        elif key == "/":
            self.takes_text = True
        else:
            super().press(key)

    def rows(self, width: int) -> list[Row]:
        wanted = self._search.value
        self.title = f'Messages with "{wanted}"' if wanted else "Messages"
        nothing = "No message has that in it." if wanted else "Nothing has happened yet."
        return self.ui.log.rows(width, wanted) or [text(nothing, theme.MUTED)]

    def hint(self, width: int) -> Row:
        if self.takes_text:
            return text("Find: ", theme.HEADING) + self._search.row(min(30, width - 6))
        return key_hints(("/", "search")) + text("  ") + super().hint(width)
