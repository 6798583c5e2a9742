"""What the forms that take passwords share."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, styled, text

MIN_PASSWORD = 8
FOCUS_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_LABEL_WIDTH = 13
_WIDTH = 52


class Form(Mode):
    takes_text = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._password = LineEditor(256, secret=True)
        self._again = LineEditor(256, secret=True)
        self._waiting = False
        self._focus = 0

    def _fields(self) -> dict[str, LineEditor]:
        raise NotImplementedError

    def paste(self, words: str) -> None:
        editors = list(self._fields().values())
        if self._focus < len(editors) and not self._waiting:
            editors[self._focus].insert(words)

    def _label(self, words: str, focused: bool) -> Row:
        return text("> " if focused else "  ", theme.KEY) + text(
            words, theme.STRONG if focused else theme.PLAIN
        )

    def _framed(self, title: str, width: int, height: int, below: list[Row], is_new: bool) -> Box:
        """`is_new` says that a password is being chosen."""
        width, rows = min(width, _WIDTH), []
        for number, (label, editor) in enumerate(self._fields().items()):
            focused = number == self._focus and not self._waiting
            entry = styled(editor.row(width - _LABEL_WIDTH - 2, focused=focused), theme.SELECTED)
            rows.append(self._label(label.ljust(_LABEL_WIDTH - 2), focused) + entry)
        rows += below
        if height > 2 * len(rows):
            rows = [spaced for row in rows for spaced in (Row(), row)] + [Row()]
        corner = text(f"password: {MIN_PASSWORD}+ characters", theme.MUTED)
        return Box(title, width, rows, corner if is_new else [])

    def _new_password_is_fit(self) -> bool:
        """If it is not, it must be typed again."""
        if len(self._password.value) < MIN_PASSWORD:
            self.ui.problem = f"A password needs at least {MIN_PASSWORD} characters."
        elif self._password.value != self._again.value:
            self.ui.problem = "The two passwords differ."
        else:
            return True
        self._password.clear()
        self._again.clear()
        self._focus = list(self._fields().values()).index(self._password)
        return False
