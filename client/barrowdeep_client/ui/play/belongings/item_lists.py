"""Lists of items."""

from collections.abc import Callable
from functools import partial

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import letter_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.prompts import CountPrompt
from barrowdeep_client.ui.play.reading.pages import ask_about_item
from barrowdeep_client.ui.rows import Row, icon, text
from barrowdeep_client.ui.wording import pounds, slot_name
from barrowdeep_protocol.commands import PickUp
from barrowdeep_protocol.frames import ItemView


def carried(state: GameState) -> list[ItemView]:
    return state.pack + state.equipment


def item_entry(ui: Ui, item: ItemView, choose: Callable[[], None]) -> Entry:
    slot = f"{slot_name(item.worn)}  " if item.worn else ""
    weight = "" if ui.state.solo else f"{pounds(item.weight * item.count):>7}"
    return Entry(
        item.id,
        icon(item.glyph, item.colour) + text(item.name),
        choose,
        text(slot, theme.NOTICE) + text(weight, theme.MUTED),
        details=partial(ask_about_item, ui, item.id),
    )


def ask_how_many(ui: Ui, verb: str, item: ItemView, answer: Callable[[int | None], None]) -> None:
    """Only of a stack. The answer for all of it is None."""

    def chosen(count: int) -> None:
        answer(None if count == item.count else count)

    if item.count == 1:
        chosen(1)
    else:
        question = f"{verb} from {item.name}."
        ui.open(CountPrompt(ui, lambda _: question, item.count, item.count, chosen))


def load(state: GameState) -> Row:
    total = sum(item.weight * item.count for item in state.items.values())
    return text(f"pack {len(state.pack)}/{state.pack_size}, {pounds(total)} in all", theme.MUTED)


class ItemPicker(Menu):
    """Asks which of the carried items that pass `suits`."""

    when_empty = "You carry nothing suitable."

    def __init__(
        self,
        ui: Ui,
        title: str,
        answer: Callable[[ItemView], None],
        suits: Callable[[ItemView], bool] = lambda item: True,
    ) -> None:
        super().__init__(ui)
        self.title, self._answer, self._suits = title, answer, suits

    def entries(self) -> list[Entry]:
        items = filter(self._suits, carried(self.state))
        return [item_entry(self.ui, item, partial(self._answer, item)) for item in items]


class Underfoot(Menu):
    title = "Pick up what?"

    def stale(self) -> bool:
        return not self.state.underfoot

    def corner(self) -> Row:
        return load(self.state)

    def entries(self) -> list[Entry]:
        ui = self.ui
        everything = partial(ui.act, PickUp())
        return [
            Entry("all", text("Everything that fits"), everything, letter=letter_for("pick_up")),
            *(
                item_entry(ui, item, partial(ui.session.send, PickUp(item.id)))
                for item in self.state.underfoot
            ),
        ]
