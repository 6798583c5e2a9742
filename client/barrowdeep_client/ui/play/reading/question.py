"""A question to the server, for a screen that opens at once and is filled in by the reply."""

from typing import Generic, TypeVar

from barrowdeep_client.session import Session
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.replies import Error
from barrowdeep_protocol.requests import Request

Reply = TypeVar("Reply")


class Question(Generic[Reply]):
    def __init__(self, session: Session, request: Request, answered_by: type[Reply]) -> None:
        self.reply: Reply | None = None
        self._session, self._request, self._answered_by = session, request, answered_by
        self._refused = False
        self.ask()

    def ask(self) -> None:
        self._session.send(self._request)

    def hear(self, message: ServerMessage) -> None:
        if isinstance(message, self._answered_by):
            self.reply = message
        elif isinstance(message, Error):
            self._refused = True

    @property
    def hopeless(self) -> bool:
        """Whether it has no reply and will get none."""
        return self.reply is None and (self._refused or self._session.outage is not None)
