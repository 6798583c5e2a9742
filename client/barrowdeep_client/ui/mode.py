"""Modes, and what they share."""

from collections.abc import Callable

from barrowdeep_client import preferences
from barrowdeep_client.session import Session
from barrowdeep_client.settings import Settings
from barrowdeep_client.ui.log import MessageLog
from barrowdeep_client.ui.rows import Box, Row
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.common import Channel
from barrowdeep_protocol.requests import Request


class Ui:
    """The session, the log and the stack of modes, whose first is never closed."""

    def __init__(self, session: Session, settings: Settings, quit: Callable[[], None]) -> None:
        self.settings = settings
        self.session = session
        self.state = session.state
        self.quit = quit
        self.log = MessageLog()
        self.modes: list[Mode] = []
        self.problem = ""
        """What last went wrong outside play, where there is no log to show it."""
        self.habits = preferences.Habits()
        self.last_spell: str | None = None
        self.channel: Channel = "world"
        self.pointed_at: int | None = None
        """The square under the mouse, until a key is pressed."""

    def begin_play(self) -> None:
        self.habits = preferences.load().characters.get(self._habits_key, preferences.Habits())
        self.last_spell, self.channel, self.pointed_at = None, "world", None

    def save_habits(self) -> None:
        with preferences.changing() as kept:
            kept.characters[self._habits_key] = self.habits

    @property
    def _habits_key(self) -> str:
        # Without the port, which a world on this machine may change at every start.
        return f"{self.session.address.host}/{self.session.welcome.account}/{self.state.character}"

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
    takes_text = False
    """Whether any character may be meant as itself."""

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

    def click(self, cell: int, *, primary: bool) -> None:
        """A mouse button has been pressed on a square of the map."""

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

    def footnote(self) -> Row:
        """More keys, for a mode whose bottom line is taken up by typing."""
        return []

    def cursor(self) -> int | None:
        """The map square to highlight and keep in sight."""
        return None
