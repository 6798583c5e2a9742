"""The account's characters."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.lobby.creation import RaceChooser
from barrowdeep_client.ui.lobby.password import PasswordForm
from barrowdeep_client.ui.lobby.watching import Watchable
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.options import Options
from barrowdeep_client.ui.play.reading.pages import Answer
from barrowdeep_client.ui.rows import Row, key_hints, text
from barrowdeep_client.ui.wording import calling, counted, sentence_case, whereabouts
from barrowdeep_protocol.replies import CharacterEntry
from barrowdeep_protocol.requests import AskLadder, AskRuns, Play


class CharacterList(Menu):
    title = "Your characters"
    note_height = 1

    def entries(self) -> list[Entry]:
        living_first = sorted(self.ui.session.characters, key=lambda entry: entry.lives == 0)
        return [
            *map(self._entry, living_first),
            Entry(
                0, text("New character", theme.GOOD), self.create, letter="n", note="Start anew."
            ),
            Entry(2, text("Watch a player"), self._watch, letter="w", note="If they allow it."),
            Entry(3, text("The ladder"), self._ladder, letter="l", note="The greatest of all."),
            Entry(6, text("Solo leaderboard"), self._runs, letter="s", note="Today's best runs."),
            Entry(4, text("Options"), self._options, letter="o", note="Theme, ASCII and tips."),
            Entry(
                7,
                text("Change password"),
                self._change_password,
                letter="p",
                note="Every other machine must then log in again.",
            ),
            Entry(
                5,
                text("Log out and quit"),
                self._log_out,
                letter="x",
                note="This machine will ask for your password again.",
            ),
            Entry(1, text("Quit"), self.ui.quit, letter="q", note="Back to the shell."),
        ]

    def create(self) -> None:
        self.ui.open(RaceChooser(self.ui))

    def corner(self) -> Row:
        return text(self.ui.session.welcome.account, theme.MUTED)

    def hint(self, width: int) -> Row:
        return key_hints(("↑↓", "move"), ("letter/Enter", "choose"))

    def _watch(self) -> None:
        self.ui.open(Watchable(self.ui))

    def _ladder(self) -> None:
        self.ui.open(Answer(self.ui, AskLadder()))

    def _runs(self) -> None:
        self.ui.open(Answer(self.ui, AskRuns()))

    def _options(self) -> None:
        self.ui.open(Options(self.ui))

    def _change_password(self) -> None:
        self.ui.open(PasswordForm(self.ui))

    def _log_out(self) -> None:
        self.ui.session.forget_token()
        self.ui.quit()

    def _entry(self, character: CharacterEntry) -> Entry:
        alive = character.lives > 0
        lives = counted(character.lives, "life", "lives")
        honour = text(f", {character.honour}", theme.GOLD) if character.honour else []
        # With no fate on record, one that has an honour may well have retired.
        killed = character.fate.startswith("killed") if character.fate else not character.honour
        fate = "dead" if killed else "gone"
        mode, modes = character.mode, self.ui.session.welcome.modes
        # Lives may mean nothing in a mode, so only the usual one counts them.
        usual = not (mode and modes) or mode in (modes[0].id, modes[0].name)
        note = f"{whereabouts(character)}; " + (f"{lives} left." if usual else f"{mode}.")
        if not alive:
            note = character.fate or f"{fate} for good."
        return Entry(
            character.name,
            text(character.name, theme.STRONG if alive else theme.MUTED) + honour,
            partial(self._play, character),
            text(calling(character))
            if alive
            else text(f"{fate}, {calling(character)}", theme.MUTED),
            note=sentence_case(note),
        )

    def _play(self, character: CharacterEntry) -> None:
        if character.lives:
            self.ui.session.send(Play(character.name))
        else:
            self.ui.problem = f"{character.name} is gone for good."
