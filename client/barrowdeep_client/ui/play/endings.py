"""What is shown when a character dies or retires."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, text, wrap
from barrowdeep_client.ui.wording import counted
from barrowdeep_protocol.replies import Died

WIDTH = 54
LAST_WORDS = 12


class Ending(Mode):
    """Deaf to all but two keys, as the player is probably still hammering on others."""

    def press(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.close()

    def hint(self, width: int) -> Row:
        return key_hints(("Enter", "go on"))


class DeathNotice(Ending):
    def __init__(self, ui: Ui, death: Died) -> None:
        super().__init__(ui)
        self._death = death

    def box(self, width: int, height: int) -> Box:
        width, lives = min(width, WIDTH), self._death.lives
        fate = f"You wake in town, with {counted(lives, 'life', 'lives')} left."
        rows = [
            [],
            *wrap(self._death.cause, width, theme.BAD, text("Cause: ", theme.MUTED)),
            *wrap(fate if lives else "That was your last life.", width, theme.STRONG),
            [],
        ]
        # The log is too short for what a death costs, and where the gear lies.
        rows += self.ui.log.latest(width, max(0, min(LAST_WORDS, height - len(rows))))
        return Box("You have died", width, rows)


class Farewell(Ending):
    def box(self, width: int, height: int) -> Box:
        state, width = self.state, min(width, WIDTH)
        who = f"{state.character}, {state.status.title}" if state.status else state.character
        words = "Your long road is at its end. You leave the world with honour."
        return Box(
            "Farewell", width, [[], *wrap(who, width, theme.HEADING), *wrap(words, width), []]
        )


def ending(ui: Ui, death: Died) -> Ending:
    return Farewell(ui) if death.retired else DeathNotice(ui, death)
