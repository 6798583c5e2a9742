"""Modes, and what they share."""

from collections.abc import Callable

from barrowdeep_client.session import Session
from barrowdeep_client.ui.log import MessageLog
from barrowdeep_client.ui.rows import Box, Row
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.requests import Request


class Ui:
    """The session, the log and the stack of modes, whose first is never closed."""

    def __init__(self, session: Session, quit: Callable[[], None]) -> None:
        self.session = session
        self.state = session.state
        self.quit = quit
        self.log = MessageLog()
        self.modes: list[Mode] = []
        self.problem = ""
        """What last went wrong outside play, where there is no log to show it."""

    @property
    def top(self) -> "Mode":
        return self.modes[-1]

    def open(self, mode: "Mode") -> None:
        self.modes.append(mode)

    def act(self, request: Request) -> None:
        """Send `request` and go back to the map, to see what comes of it."""
        self.session.send(request)
        self.back_to_map()

    def back_to_map(self) -> None:
        del self.modes[1:]

    def close_stale_modes(self) -> None:
        for mode in self.modes[1:]:
            if mode.stale():
                mode.close()


class Mode:
    """Something that takes the keys while it is on top: the map, a menu, a prompt.

    The world does not wait, so a mode keeps no copy of the game's state: it is asked to describe
    itself afresh after every change.
    """

    covers_log = False
    """Whether its dialog needs the log's rows as well as the map's."""

    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.state = ui.state

    def close(self) -> None:
        """Close this mode and those opened over it."""
        if self in self.ui.modes[1:]:
            del self.ui.modes[self.ui.modes.index(self) :]

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()

    def paste(self, words: str) -> None:
        """Only modes that take text accept it; anywhere else it would be a burst of commands."""

    def scroll(self, rows: int) -> None:
        """The mouse wheel has turned."""

    def receive(self, message: ServerMessage) -> None:
        """Every open mode hears every message."""

    def stale(self) -> bool:
        """Whether what the mode is about has gone."""
        return False

    def box(self, width: int, height: int) -> Box | None:
        """The dialog to show, with at most this much room inside its border."""
        return None

    def caption(self, width: int) -> list[Row]:
        """What to show just beneath the map."""
        return []

    def hint(self, width: int) -> Row:
        """The keys that matter now."""
        return []

    def cursor(self) -> int | None:
        """The map square to highlight and keep in sight."""
        return None
