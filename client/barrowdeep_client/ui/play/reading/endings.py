"""What is shown when a character dies or retires."""

from barrowdeep_client.dumps import save_dump
from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.ghost import ADVICE
from barrowdeep_client.ui.play.reading.pages import Answer
from barrowdeep_client.ui.rows import Box, Row, key_hints, text, wrap
from barrowdeep_client.ui.wording import counted
from barrowdeep_protocol.replies import Died, Page
from barrowdeep_protocol.requests import AskDump, AskLadder, AskRuns

WIDTH = 54
LAST_WORDS = 12


def _saved(ui: Ui, dump: Page) -> str:
    """Saves it, and says how that went."""
    try:
        return f"Saved as {save_dump(ui.state.character, dump)}"
    except OSError as failure:
        return f"The dump could not be saved: {failure.strerror}."


def _run_summary(state: GameState) -> str:
    if not (state.status and state.floor and state.run):
        return ""
    return (
        f"The run ends on floor {state.floor.depth}, with {state.status.exp:,} experience "
        f"after {counted(state.run.turns, 'turn')}."
    )


class Dump(Answer):
    """The living character in full."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, AskDump())

    def press(self, key: str) -> None:
        if key == "s" and isinstance(self._reply, Page):
            self.ui.log.add(_saved(self.ui, self._reply), "notice")
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        return key_hints(("s", "save as a file")) + text("  ") + super().hint(width)


class Ending(Mode):
    """Deaf to the keys of a fight, as the player is probably still hammering on them."""

    covers_log = True

    def __init__(self, ui: Ui, death: Died) -> None:
        super().__init__(ui)
        self._death = death
        self._saving = ""
        # Kept, since the log is cleared on the way to the character list.
        self._last_words = ui.log.latest(WIDTH, LAST_WORDS)

    def press(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.close()
        elif key == "s" and self._death.dump:
            self._saving = _saved(self.ui, self._death.dump)
        elif key == "L":
            self.ui.open(Answer(self.ui, AskRuns() if self.state.solo else AskLadder()))

    def hint(self, width: int) -> Row:
        save = [("s", "save a character dump")] if self._death.dump else []
        return key_hints(
            ("Enter", "go on"), *save, ("L", "leaderboard" if self.state.solo else "ladder")
        )


class DeathNotice(Ending):
    def box(self, width: int, height: int) -> Box:
        width = min(width, WIDTH)
        rows = [
            [],
            *wrap(self._death.cause, width, theme.BAD, text("Cause: ", theme.MUTED)),
            *wrap(self._fate(), width, theme.STRONG),
            *wrap(self._saving, width, theme.NOTICE),
        ]
        room = max(0, min(LAST_WORDS, height - len(rows)))
        # The log is too short for what a death costs, and where the gear lies.
        rows += self.ui.log.latest(width, room) or self._last_words[::-1][:room][::-1]
        who = f"{self.state.character} has" if self.state.watching else "You have"
        return Box(f"{who} died", width, rows)

    def _fate(self) -> str:
        lives, status = self._death.lives, self.state.status
        if self.state.watching:
            return ""
        if self.state.solo:
            return _run_summary(self.state)
        if not lives:
            return "That was your last life."
        endless = status is not None and status.endless
        left = "" if endless else f", with {counted(lives, 'life', 'lives')} left"
        return f"You are a ghost{left}. {ADVICE} On the map, {key_for('shop')} shows the way."


class Farewell(Ending):
    def box(self, width: int, height: int) -> Box:
        state, width = self.state, min(width, WIDTH)
        who = f"{state.character}, {state.status.title}" if state.status else state.character
        words = "Your long road is at its end. You leave the world with honour."
        if state.solo:
            who_ended = state.character if state.watching else "You"
            words = f"{who_ended} {self._death.cause}. {_run_summary(state)}"
        return Box(
            "Farewell",
            width,
            [
                [],
                *wrap(who, width, theme.HEADING),
                *wrap(words, width),
                *wrap(self._saving, width, theme.NOTICE),
            ],
        )


def ending(ui: Ui, death: Died) -> Ending:
    return Farewell(ui, death) if death.retired else DeathNotice(ui, death)
