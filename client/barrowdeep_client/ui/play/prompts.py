"""Short questions: a line of text, a letter, a direction, a number."""

from collections.abc import Callable

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.keys import action_of, direction_of, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, length, spread, text, wrap
from barrowdeep_protocol.common import Direction


class Confirmation(Menu):
    """Enter declines: only a deliberate key goes ahead."""

    width = 54

    def __init__(
        self, ui: Ui, title: str, warning: str, yes: str, proceed: Callable[[], None]
    ) -> None:
        super().__init__(ui)
        self.title, self._warning, self._yes, self._proceed = title, warning, yes, proceed
        self._where = self.state.floor, self.state.at

    def stale(self) -> bool:
        return self._where != (self.state.floor, self.state.at)

    def heading(self, width: int) -> list[Row]:
        return wrap(self._warning, width, theme.WARNING)

    def entries(self) -> list[Entry]:
        return [
            Entry("no", text("Hold back"), self.close, letter="n"),
            Entry("yes", text(self._yes), self._proceed, letter="y"),
        ]


class TextPrompt(Mode):
    takes_text = True

    def __init__(
        self, ui: Ui, question: str, editor: LineEditor, answer: Callable[[str], None]
    ) -> None:
        super().__init__(ui)
        self._question, self._editor, self._answer = question, editor, answer

    def press(self, key: str) -> None:
        if key == "enter":
            self.close()
            self._answer(self._editor.value.strip())
        else:
            self._editor.press(key)
            super().press(key)

    def paste(self, words: str) -> None:
        self._editor.insert(words)

    def hint(self, width: int) -> Row:
        question = text(f"{self._question} ", theme.HEADING)
        keys = key_hints(("Enter", "done"), ("Esc", "cancel"))
        room = width - length(question)
        return question + spread(self._editor.row(room - length(keys) - 1), keys, room)


class SymbolPrompt(Mode):
    takes_text = True

    def __init__(self, ui: Ui, answer: Callable[[str], None]) -> None:
        super().__init__(ui)
        self._answer = answer

    def press(self, key: str) -> None:
        if len(key) == 1 and key != " ":
            self._answer(key)
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        question = text("Which kind of monster? Type its map letter.", theme.HEADING)
        return spread(question, key_hints(("Esc", "cancel")), width)


class DirectionPrompt(Mode):
    def __init__(
        self,
        ui: Ui,
        verb: str,
        answer: Callable[[Direction], None],
        underfoot: Callable[[], None] | None,
    ) -> None:
        super().__init__(ui)
        self._verb, self._answer, self._underfoot = verb, answer, underfoot

    def press(self, key: str) -> None:
        if direction := direction_of(key):
            self._answer(direction)
        elif self._underfoot and action_of(key) == "wait":
            self._underfoot()
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        here = [(key_for("wait"), "underfoot")] if self._underfoot else []
        question = text(f"{self._verb} in which direction?", theme.HEADING)
        return spread(question, key_hints(*here, ("Esc", "cancel")), width)


class CountPrompt(Mode):
    """How many, up to `most`. The first digit typed replaces the suggestion."""

    def __init__(
        self,
        ui: Ui,
        question: Callable[[int], str],
        count: int,
        most: int,
        answer: Callable[[int], None],
        least: int = 1,
    ) -> None:
        super().__init__(ui)
        self._least = least
        self._question, self._count, self._most, self._answer = question, count, most, answer
        self._typing = False

    def press(self, key: str) -> None:
        if key == "enter":
            self.close()
            if self._count >= self._least:
                self._answer(self._count)
        elif key in tuple("0123456789"):
            typed = self._count * 10 if self._typing else 0
            self._count, self._typing = min(typed + int(key), self._most), True
        elif key == "backspace":
            self._count, self._typing = self._count // 10, True
        elif key in ("up", "down", "*"):
            wanted = {"up": self._count + 1, "down": self._count - 1, "*": self._most}[key]
            self._count, self._typing = max(self._least, min(wanted, self._most)), False
        else:
            super().press(key)

    def box(self, width: int, height: int) -> Box:
        width = min(width, 56)
        rows = wrap(self._question(self._count), width, theme.STRONG)
        if self._most == self._least:
            return Box("Confirm", width, rows)
        entry = text(f" {self._count} ", theme.CURSOR) + text(f" of {self._most}", theme.MUTED)
        return Box("How many?", width, [*rows, [], entry])

    def hint(self, width: int) -> Row:
        if self._most == self._least:
            return key_hints(("Enter", "yes"), ("Esc", "no"))
        return key_hints(("0-9 ↑↓", "change"), ("*", "all"), ("Enter", "yes"), ("Esc", "no"))
