"""Finishing an adventurer's record: attributes, a profession, talents, and a last look."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, spread, text, wrap
from barrowdeep_client.ui.wording import counted
from barrowdeep_protocol.bands import Draft, Enrol, Option, Shape

MOST = 100


class Choosing(Menu):
    width = 60
    note_height = 3
    covers_log = True

    def __init__(
        self, ui: Ui, title: str, options: list[Option], answer: Callable[[Option], None]
    ) -> None:
        super().__init__(ui)
        self.title, self._options, self._answer = title, options, answer

    def entries(self) -> list[Entry]:
        return [
            Entry(it.id, text(it.name), partial(self._answer, it), note=it.text)
            for it in self._options
        ]


class Spending(Menu):
    """A pool that is spread over a list, and must be used up."""

    width = 60
    covers_log = True

    def __init__(self, ui: Ui, pool: int, unit: str) -> None:
        super().__init__(ui)
        self.spent: Counter[str] = Counter()
        self._pool, self._unit = pool, unit

    @abstractmethod
    def room(self, name: str) -> int: ...

    @abstractmethod
    def go_on(self) -> None: ...

    @property
    def left(self) -> int:
        return self._pool - self.spent.total()

    def corner(self) -> Row:
        return text(f"{counted(self.left, self._unit)} left", theme.NOTICE)

    def stale(self) -> bool:
        return self.state.house.draft is None

    def add(self, name: str, amount: int) -> None:
        self.spent[name] += max(-self.spent[name], min(amount, self.left, self.room(name)))

    def press(self, key: str) -> None:
        steps = {"right": 1, "+": 1, "left": -1, "-": -1, "*": MOST, "backspace": -MOST}
        if key in steps and (entry := self.highlighted()):
            self.add(str(entry.identity), steps[key])
        elif key == "enter" and not self.left:
            self.go_on()
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        last = ("*", "all") if self.left else ("Enter", "go on")
        return key_hints(("letter", "add"), ("←→", "take back, add one"), last, ("Esc", "back"))


class Points(Spending):
    def __init__(self, ui: Ui) -> None:
        self._draft = draft = ui.state.house.draft or Draft("", "", {}, 0, 0, [], [])
        super().__init__(ui, draft.points, "point")
        self.title = f"{draft.name}, {draft.race}"

    def room(self, name: str) -> int:
        return MOST - self._draft.attributes[name] - self.spent[name]

    def entries(self) -> list[Entry]:
        return [
            Entry(
                name,
                text(name.capitalize()),
                partial(self.add, name, 5),
                text(f"+{self.spent[name]}" * bool(self.spent[name]), theme.GOOD)
                + text(f"{rolled + self.spent[name]:>5}"),
            )
            for name, rolled in self._draft.attributes.items()
        ]

    def heading(self, width: int) -> list[Row]:
        advice = (
            "Strength and Agility fight. Intuition casts mage spells, and Wisdom cleric spells."
        )
        return wrap(advice, width, theme.MUTED)

    def go_on(self) -> None:
        ui, draft = self.ui, self._draft

        def chosen(profession: Option) -> None:
            ui.open(Picks(ui, draft, Shape(dict(+self.spent), profession.id, []), self))

        if len(draft.professions) == 1:
            chosen(draft.professions[0])
        else:
            ui.open(Choosing(ui, f"{draft.name}: which profession?", draft.professions, chosen))


class Picks(Spending):
    note_height = 1

    def __init__(self, ui: Ui, draft: Draft, shape: Shape, first: Mode) -> None:
        super().__init__(ui, draft.picks, "pick")
        self._draft, self._shape, self._first_screen = draft, shape, first
        self.title = f"{draft.name}: extra skills"

    def room(self, name: str) -> int:
        return self.left

    def entries(self) -> list[Entry]:
        return [
            Entry(
                it.id,
                text(it.name),
                partial(self.add, it.id, 1),
                text("+" * self.spent[it.id], theme.GOOD),
                note=it.text,
            )
            for it in self._draft.talents
        ]

    def go_on(self) -> None:
        self.ui.session.send(replace(self._shape, picks=list(self.spent.elements())))
        self.ui.open(FinalRecord(self.ui, self._first_screen))


class FinalRecord(Mode):
    covers_log = True

    def __init__(self, ui: Ui, first: Mode) -> None:
        super().__init__(ui)
        self._first_screen = first

    def press(self, key: str) -> None:
        if key == "enter":
            self.ui.session.send(Enrol())
        if key in ("enter", "d"):
            self._first_screen.close()
        super().press(key)

    def box(self, width: int, height: int) -> Box | None:
        if not (draft := self.state.house.draft):
            return None
        width = min(width, 56)
        half = width // 2 - 1
        cells = [
            spread(text(label, theme.MUTED), text(value), half) for label, value in draft.record
        ]
        middle = (len(cells) + 1) // 2
        pairs = zip_longest(cells[:middle], cells[middle:], fillvalue=Row())
        rows = [left + text("  ") + right for left, right in pairs]
        return Box(f"{draft.name}, {draft.race}", width, rows[:height])

    def hint(self, width: int) -> Row:
        draft = self.state.house.draft
        if draft and draft.own:
            return key_hints(("Enter", "keep"), ("Esc", "back"))
        return key_hints(("Enter", "save to the roll"), ("d", "discard"), ("Esc", "back"))
