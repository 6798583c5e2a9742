"""Logging in, or making an account."""

from collections.abc import Callable
from dataclasses import dataclass, field

from barrowdeep_client import servers
from barrowdeep_client.errors import ClientError
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, styled, text

MIN_PASSWORD = 8
LABEL_WIDTH = 11


@dataclass(frozen=True)
class Credentials:
    account: str
    password: str = field(repr=False)
    new: bool = False
    visit: servers.Visit | None = field(default=None, repr=False)
    """A remembered login, to use in place of the rest."""


class LoginForm(Mode):
    """The focus is on a field or, past the last, on the switch to the other kind of form."""

    takes_text = True

    def __init__(self, ui: Ui, given: Credentials, submit: Callable[[Credentials], None]) -> None:
        super().__init__(ui)
        self._submit = submit
        self._account = LineEditor(64, given.account)
        self._password = LineEditor(256, given.password, secret=True)
        self._again = LineEditor(256, secret=True)
        self._registering = False
        self._waiting = False
        self._focus = 1 if given.account else 0
        self._visit = servers.last_visit(ui.session.address)

    def forget_password(self) -> None:
        self._password.clear()
        self._again.clear()
        self._registering = False
        self._focus = 1

    def failed(self, failure: ClientError) -> None:
        self._waiting = False
        self._visit = servers.last_visit(self.ui.session.address)
        if failure.code == "bad_login":
            self.forget_password()
        elif failure.code == "refused":
            self._focus = 0

    def press(self, key: str) -> None:
        if self._waiting:
            return
        editors = list(self._fields().values())
        on_switch = self._focus == len(editors)
        if key in ("tab", "down", "shift+tab", "up"):
            step = 1 if key in ("tab", "down") else -1
            self._focus = (self._focus + step) % (len(editors) + 1)
        elif key == "ctrl+n" or {"enter": on_switch, "escape": self._registering}.get(key):
            self._switch()
        elif key == "enter" and (visit := self._offered_visit()):
            self._waiting = True
            self._submit(Credentials(visit.account, "", visit=visit))
        elif key == "enter" and self._focus < len(editors) - 1:
            self._focus += 1
        elif key == "enter":
            self._check_and_submit()
        elif not on_switch:
            editors[self._focus].press(key)

    def paste(self, words: str) -> None:
        editors = list(self._fields().values())
        if self._focus < len(editors) and not self._waiting:
            editors[self._focus].insert(words)

    def box(self, width: int, height: int) -> Box:
        width = min(width, 50)
        fields = self._fields()
        rows: list[Row] = []
        for number, (label, editor) in enumerate(fields.items()):
            focused = number == self._focus and not self._waiting
            entry = styled(editor.row(width - LABEL_WIDTH - 2, focused=focused), theme.SELECTED)
            rows.append(self._label(label.ljust(LABEL_WIDTH - 2), focused) + entry)
        switch = "I have an account" if self._registering else "New here? Create an account"
        rows.append(self._label(switch, self._focus == len(fields)) + text(" (Ctrl+N)", theme.KEY))
        if visit := self._offered_visit():
            rows.append(text(f"  Go on as {visit.account}") + text(" (Enter)", theme.KEY))
        if height > 2 * len(rows):
            rows = [spaced for row in rows for spaced in (Row(), row)] + [Row()]
        title = "Create an account" if self._registering else "Log in"
        corner = text(f"password: {MIN_PASSWORD}+ characters", theme.MUTED)
        return Box(title, width, rows, corner if self._registering else [])

    def hint(self, width: int) -> Row:
        if self._waiting:
            return text("Asking the server…", theme.NOTICE)
        return key_hints(("Enter", "go on"), ("Tab", "next field"), ("Ctrl+C", "quit"))

    def _offered_visit(self) -> servers.Visit | None:
        untouched = not (self._account.value or self._password.value or self._registering)
        return self._visit if untouched and self._visit and self._visit.token else None

    def _fields(self) -> dict[str, LineEditor]:
        fields = {"Account": self._account, "Password": self._password}
        return fields | {"Again": self._again} if self._registering else fields

    def _label(self, words: str, focused: bool) -> Row:
        return text("> " if focused else "  ", theme.KEY) + text(
            words, theme.STRONG if focused else theme.PLAIN
        )

    def _switch(self) -> None:
        self._registering = not self._registering
        self._focus = 1 if self._account.value else 0

    def _check_and_submit(self) -> None:
        account, password = self._account.value.strip(), self._password.value
        if not account:
            self._focus, self.ui.problem = 0, "Type the name of the account."
        elif not password:
            self._focus, self.ui.problem = 1, "Type the password."
        elif self._registering and len(password) < MIN_PASSWORD:
            self._retype(f"A password needs at least {MIN_PASSWORD} characters.")
        elif self._registering and password != self._again.value:
            self._retype("The two passwords differ.")
        else:
            self._waiting = True
            self._submit(Credentials(account, password, self._registering))

    def _retype(self, problem: str) -> None:
        self._password.clear()
        self._again.clear()
        self._focus, self.ui.problem = 1, problem
