"""Making a character: a race, a class open to it, and a name."""

from abc import abstractmethod
from collections import deque
from functools import partial
from itertools import zip_longest

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, fit, key_hints, styled, text, wrap
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.replies import Choice, Error, Roster, Welcome
from barrowdeep_protocol.requests import CreateCharacter, Play

LIST_WIDTH = 19


class Chooser(Menu):
    """A list of choices, beside what the highlighted one does."""

    width = 90

    @abstractmethod
    def choices(self) -> list[Choice]: ...

    @abstractmethod
    def choose(self, choice: Choice) -> None: ...

    @abstractmethod
    def consequences(self, choice: Choice, width: int) -> list[Row]:
        """What the choice means together with the other one."""

    def entries(self) -> list[Entry]:
        return [Entry(c.id, text(c.name), partial(self.choose, c)) for c in self.choices()]

    def box(self, width: int, height: int) -> Box:
        width = min(width, self.width)
        room = width - LIST_WIDTH - 3
        described = {c.id: self._describe(c, room, height) for c in self.choices()}
        entry = self.highlighted()
        right = described[str(entry.identity)] if entry else []
        # As tall as the longest description, so that the list stays still while browsing.
        right = right + [Row()] * (max(map(len, described.values()), default=0) - len(right))
        pairs = zip_longest(self.list_rows(LIST_WIDTH, height), right, fillvalue=Row())
        rows = [fit(left, LIST_WIDTH) + text(" │ ", theme.BORDER) + rest for left, rest in pairs]
        return Box(self.title, width, rows[:height], self.corner())

    def hint(self, width: int) -> Row:
        return key_hints(("↑↓", "compare"), ("letter/Enter", "choose"), ("Esc", "back"))

    def _describe(self, choice: Choice, width: int, height: int) -> list[Row]:
        bullet = text("· ", theme.MUTED)
        rows = [
            *wrap(choice.text, width),
            [],
            [] if choice.solo else _modifiers(choice.stats),
            *self.consequences(choice, width),
            [],
            *(row for fact in choice.facts for row in wrap(fact, width, lead=bullet)),
        ]
        return rows if len(rows) <= height else [row for row in rows if row]


class RaceChooser(Chooser):
    title = "Choose a race, or a solo game"

    def corner(self) -> Row:
        return text("step 1 of 3", theme.MUTED)

    def choices(self) -> list[Choice]:
        welcome = self.ui.session.welcome
        return [*welcome.races, *(mode for mode in welcome.modes if mode.solo)]

    def choose(self, choice: Choice) -> None:
        ui = self.ui
        ui.open(SoloNameForm(ui, choice) if choice.solo else ClassChooser(ui, choice))

    def consequences(self, choice: Choice, width: int) -> list[Row]:
        if choice.solo:
            return wrap("Solo and turn-based, with a hero of its own.", width, theme.NOTICE)
        names = ", ".join(class_.name for class_ in _classes_open_to(choice, self.ui))
        return wrap(names, width, theme.NOTICE, text("Can be: ", theme.MUTED))


class ClassChooser(Chooser):
    def __init__(self, ui: Ui, race: Choice) -> None:
        super().__init__(ui)
        self._race = race
        self.title = f"Choose a class for your {race.name}"

    def corner(self) -> Row:
        return text("step 2 of 3", theme.MUTED)

    def choices(self) -> list[Choice]:
        return _classes_open_to(self._race, self.ui)

    def choose(self, choice: Choice) -> None:
        self.ui.open(NameForm(self.ui, self._race, choice))

    def consequences(self, choice: Choice, width: int) -> list[Row]:
        racial = self._race.stats
        total = {s: racial.get(s, 0) + choice.stats.get(s, 0) for s in choice.stats | racial}
        return [text(f"Together with being {self._race.name}:", theme.MUTED), _modifiers(total)]


class NameForm(Mode):
    takes_text = True

    def __init__(self, ui: Ui, race: Choice, class_: Choice) -> None:
        super().__init__(ui)
        self._race, self._class = race, class_
        self._name = LineEditor(64)
        self._waiting = False
        self._modes = deque(mode for mode in ui.session.welcome.modes if not mode.solo)
        """The chosen one first."""

    def press(self, key: str) -> None:
        if self._waiting and key != "escape":
            return
        name = self._name.value.strip()
        if key == "enter" and name:
            self._waiting = True
            mode = self._modes[0].id if self._modes else None
            self.ui.session.send(CreateCharacter(name, self._race.id, self._class.id, mode))
        elif key in ("tab", "down", "shift+tab", "up"):
            self._modes.rotate(-1 if key in ("tab", "down") else 1)
        else:
            self._name.press(key)
            super().press(key)

    def paste(self, words: str) -> None:
        self._name.insert(words)

    def receive(self, message: ServerMessage) -> None:
        if isinstance(message, Roster) and self._waiting:
            typed = self._name.value.strip().casefold()
            for character in message.characters:
                if character.name.casefold() == typed:
                    self.ui.session.send(Play(character.name))
        elif isinstance(message, Error | Welcome):
            self._waiting = False

    def box(self, width: int, height: int) -> Box:
        width = min(width, 60)
        title = f"Name your {self._race.name} {self._class.name}"
        rows = [[], self._entry(width), [], *self._mode_rows(width)]
        return Box(title, width, rows[:height], text("step 3 of 3", theme.MUTED))

    def hint(self, width: int) -> Row:
        modes = [("Tab", "change mode")] if self._modes else []
        return key_hints(("Enter", "begin"), *modes, ("Esc", "back"))

    def _entry(self, width: int) -> Row:
        return text("Name  ") + styled(self._name.row(width - 6), theme.SELECTED)

    def _mode_rows(self, width: int) -> list[Row]:
        if not self._modes:
            return []
        choices = text("Mode ")
        for mode in (mode for mode in self.ui.session.welcome.modes if not mode.solo):
            chosen = mode is self._modes[0]
            choices += text(
                f" ({'*' if chosen else ' '}) {mode.name}", theme.KEY if chosen else theme.MUTED
            )
        described = [
            wrap(" ".join([m.text, *(f"{fact.rstrip('.')}." for fact in m.facts)]), width)
            for m in self._modes
        ]
        # As tall as the longest, so that the form stays still.
        return [
            choices,
            [],
            *described[0],
            *[Row()] * (max(map(len, described)) - len(described[0])),
        ]


class SoloNameForm(NameForm):
    def __init__(self, ui: Ui, mode: Choice) -> None:
        # The server sets the race and the class itself.
        super().__init__(ui, mode, mode)
        self._modes = deque([mode])

    def box(self, width: int, height: int) -> Box:
        width, mode = min(width, 60), self._modes[0]
        rows = [[], self._entry(width), [], *wrap(mode.text, width)]
        return Box(f"{mode.name}: name your hero", width, rows[:height])

    def hint(self, width: int) -> Row:
        return key_hints(("Enter", "begin"), ("Esc", "back"))


def _classes_open_to(race: Choice, ui: Ui) -> list[Choice]:
    return [class_ for class_ in ui.session.welcome.classes if class_.id in race.classes]


def _modifiers(stats: dict[str, int]) -> Row:
    row: Row = []
    for stat, change in stats.items():
        if change:
            row += text(f"{stat.capitalize()} ")
            row += text(f"{change:+}  ", theme.GOOD if change > 0 else theme.BAD)
    return row or text("No change to any stat", theme.MUTED)
