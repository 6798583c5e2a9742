"""The account's characters."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.lobby.creation import RaceChooser
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.rows import Row, key_hints, text
from barrowdeep_client.ui.wording import calling, counted, sentence_case, whereabouts
from barrowdeep_protocol.replies import CharacterEntry
from barrowdeep_protocol.requests import Play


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
            Entry(1, text("Quit"), self.ui.quit, letter="q", note="Back to the shell."),
        ]

    def create(self) -> None:
        self.ui.open(RaceChooser(self.ui))

    def corner(self) -> Row:
        return text(self.ui.session.welcome.account, theme.MUTED)

    def hint(self, width: int) -> Row:
        return key_hints(("↑↓", "move"), ("letter/Enter", "choose"))

    def _entry(self, character: CharacterEntry) -> Entry:
        alive = character.lives > 0
        lives = counted(character.lives, "life", "lives")
        honour = text(f", {character.honour}", theme.GOLD) if character.honour else []
        # One with an honour may have retired, which the list does not tell from dying.
        fate = "gone" if character.honour else "dead"
        note = f"{whereabouts(character)}; {lives} left." if alive else f"{fate} for good."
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
