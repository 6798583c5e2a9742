"""Logging in, or making an account."""

from collections.abc import Callable
from dataclasses import dataclass, field

from barrowdeep_client import servers
from barrowdeep_client.errors import ClientError
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.lobby.form import FOCUS_STEPS, Form
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, text
from barrowdeep_client.ui.wording import ASKING


@dataclass(frozen=True)
class Credentials:
    account: str
    password: str = field(repr=False)
    new: bool = False
    invitation: str = field(default="", repr=False)
    visit: servers.Visit | None = field(default=None, repr=False)
    """A remembered login, to use in place of the rest."""


class LoginForm(Form):
    """The focus is on a field or, past the last, on the switch to the other kind of form."""

    def __init__(self, ui: Ui, given: Credentials, submit: Callable[[Credentials], None]) -> None:
        super().__init__(ui)
        self._submit = submit
        self._account = LineEditor(64, given.account)
        self._password.insert(given.password)
        self._invitation: LineEditor | None = None
        """Shown once the server has asked for one."""
        self._registering = False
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
        if failure.code == "bad_login" or failure.needs == "approval":
            self.forget_password()
        elif failure.needs == "invitation":
            self._invitation = self._invitation or LineEditor(64)
            self._focus = len(self._fields()) - 1
        elif failure.code == "refused":
            self._focus = 0

    def press(self, key: str) -> None:
        if self._waiting:
            return
        editors = list(self._fields().values())
        on_switch = self._focus == len(editors)
        if key in FOCUS_STEPS:
            self._focus = (self._focus + FOCUS_STEPS[key]) % (len(editors) + 1)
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

    def box(self, width: int, height: int) -> Box:
        switch = "I have an account" if self._registering else "New here? Create an account"
        on_switch = self._focus == len(self._fields())
        below = [self._label(switch, on_switch) + text(" (Ctrl+N)", theme.KEY)]
        if visit := self._offered_visit():
            below.append(text(f"  Go on as {visit.account}") + text(" (Enter)", theme.KEY))
        title = "Create an account" if self._registering else "Log in"
        return self._framed(title, width, height, below, is_new=self._registering)

    def hint(self, width: int) -> Row:
        if self._waiting:
            return text(ASKING, theme.NOTICE)
        return key_hints(("Enter", "go on"), ("Tab", "next field"), ("Ctrl+C", "quit"))

    def _offered_visit(self) -> servers.Visit | None:
        untouched = not (self._account.value or self._password.value or self._registering)
        return self._visit if untouched and self._visit and self._visit.token else None

    def _fields(self) -> dict[str, LineEditor]:
        fields = {"Account": self._account, "Password": self._password}
        if self._registering:
            fields["Again"] = self._again
            fields |= {"Invitation": self._invitation} if self._invitation else {}
        return fields

    def _switch(self) -> None:
        self._registering = not self._registering
        self._focus = 1 if self._account.value else 0

    def _check_and_submit(self) -> None:
        account, password = self._account.value.strip(), self._password.value
        if not account:
            self._focus, self.ui.problem = 0, "Type the name of the account."
        elif not password:
            self._focus, self.ui.problem = 1, "Type the password."
        elif not self._registering or self._new_password_is_fit():
            self._waiting = True
            invitation = self._invitation.value if self._invitation else ""
            self._submit(Credentials(account, password, self._registering, invitation))
