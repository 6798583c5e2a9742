"""Moving items and gold between two adventurers."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.band.members import MemberPicker
from barrowdeep_client.ui.play.prompts import CountPrompt
from barrowdeep_client.ui.rows import Row, key_hints, text
from barrowdeep_protocol.bands import Adventurer, Hand


def hand_over(ui: Ui, giver: Adventurer) -> None:
    ui.open(
        MemberPicker(
            ui,
            f"From {giver.name} to whom?",
            lambda other: other.number != giver.number,
            lambda taker: ui.open(Handing(ui, giver, taker)),
        )
    )


class Handing(Menu):
    when_empty = "Not in the middle of a battle."

    def __init__(self, ui: Ui, giver: Adventurer, taker: Adventurer) -> None:
        super().__init__(ui)
        self._giver, self._taker = giver, taker
        self.title = f"From {giver.name} to {taker.name}"

    def entries(self) -> list[Entry]:
        own = (it for it in self.state.house.holdings if it.member == self._giver.number)
        if not (holdings := next(own, None)):
            return []
        gold = text(f"{holdings.gold} gold", theme.GOLD)
        return [
            Entry("gold", gold, partial(self._move, None, "gold", holdings.gold), letter="$"),
            *(
                Entry(item, text(name), partial(self._move, item, name, count))
                for item, name, count in holdings.items
            ),
        ]

    def press(self, key: str) -> None:
        if key == "tab":
            self.close()
            self.ui.open(Handing(self.ui, self._taker, self._giver))
        else:
            super().press(key)

    def hint(self, width: int) -> Row:
        return key_hints(("letter", "hand over"), ("Tab", "the other way"), ("Esc", "back"))

    def _move(self, item: int | None, name: str, most: int) -> None:
        def move(count: int) -> None:
            pair = self._giver.number, self._taker.number
            self.ui.session.send(
                Hand(*pair, gold=count) if item is None else Hand(*pair, item, count)
            )

        if most == 1:
            move(1)
        elif most:
            self.ui.open(CountPrompt(self.ui, lambda _: f"Hand over {name}.", most, most, move))
