"""Changing the account's password."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.lobby.form import FOCUS_STEPS, Form
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, text
from barrowdeep_client.ui.wording import ASKING
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.replies import Error, Welcome
from barrowdeep_protocol.requests import ChangePassword


class PasswordForm(Form):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._present = LineEditor(256, secret=True)
        self._changed = False

    def press(self, key: str) -> None:
        editors = list(self._fields().values())
        if key == "escape" or self._changed:
            self.close()
        elif self._waiting:
            return
        elif key in FOCUS_STEPS:
            self._focus = (self._focus + FOCUS_STEPS[key]) % len(editors)
        elif key != "enter":
            editors[self._focus].press(key)
        elif self._focus < len(editors) - 1:
            self._focus += 1
        elif not self.ui.session.outage and self._new_password_is_fit():
            self._waiting = True
            self.ui.session.send(ChangePassword(self._present.value, self._password.value))

    def receive(self, message: ServerMessage) -> None:
        if self._waiting and isinstance(message, Welcome | Error):
            self._waiting, self._focus = False, 0
            self._present.clear()
            # A reconnection is welcomed too, and says nothing of the change.
            self._changed = isinstance(message, Welcome) and not self.ui.session.outage

    def box(self, width: int, height: int) -> Box:
        if not self._changed:
            return self._framed("Change your password", width, height, [], is_new=True)
        rows = [
            text("Your password is changed.", theme.GOOD),
            text("Every other machine must log in again."),
        ]
        return Box("Change your password", min(width, 52), rows)

    def hint(self, width: int) -> Row:
        if self._waiting:
            return text(ASKING, theme.NOTICE)
        if self._changed:
            return key_hints(("Enter", "go back"))
        return key_hints(("Enter", "go on"), ("Tab", "next field"), ("Esc", "go back"))

    def _fields(self) -> dict[str, LineEditor]:
        return {"Present": self._present, "New": self._password, "Again": self._again}
