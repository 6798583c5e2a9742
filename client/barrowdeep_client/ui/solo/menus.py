"""The pack, and the ways to stop playing, in a solo mode."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.item_lists import ItemPicker, carried
from barrowdeep_client.ui.play.belongings.items import ITEM_ACTIONS
from barrowdeep_client.ui.play.playing import Leaving
from barrowdeep_client.ui.play.prompts import Confirmation, DirectionPrompt
from barrowdeep_client.ui.play.reading.pages import ask_about_item
from barrowdeep_client.ui.rows import Row, icon, key_hints, text, wrap
from barrowdeep_protocol.commands import GiveUp, Throw
from barrowdeep_protocol.frames import ItemView


class Pack(Menu):
    """An item's letter uses it."""

    title = "Pack"
    width = 60

    def corner(self) -> Row:
        held = sum(not item.roomless for item in self.state.pack)
        return text(f"{held}/{self.state.pack_size}", theme.MUTED)

    def entries(self) -> list[Entry]:
        return [
            Entry(
                item.id,
                icon(item.glyph, item.colour) + text(item.name),
                partial(self._use, item),
                text(item.verb or "", theme.MUTED),
                details=partial(ask_about_item, self.ui, item.id),
            )
            for item in sorted(carried(self.state), key=lambda item: item.verb is None)
        ]

    def hint(self, width: int) -> Row:
        return key_hints(("letter", "use"), ("?", "details"), ("Esc", "close"))

    def _use(self, item: ItemView) -> None:
        ITEM_ACTIONS["use" if item.verb else "inspect"].run(self.ui, item)


def pick_potion(ui: Ui) -> None:
    def aim(potion: ItemView) -> None:
        ui.back_to_map()
        ui.open(DirectionPrompt(ui, "Throw", lambda way: ui.act(Throw(potion.id, way)), None))

    ui.open(ItemPicker(ui, "Throw which potion?", aim, ITEM_ACTIONS["drink"].suits))


class EndMenu(Leaving):
    title = "Stop?"
    width = 44

    def heading(self, width: int) -> list[Row]:
        return wrap("Your run waits for you, just as it is.", width, theme.MUTED)

    def entries(self) -> list[Entry]:
        give_up = Entry("give up", text("Give up this run", theme.BAD), self._give_up, letter="g")
        return [*super().entries(), give_up]

    def _give_up(self) -> None:
        warning = "The run ends here for good, and is scored as it stands."
        ui = self.ui
        ui.open(Confirmation(ui, "Give up?", warning, "Give up", partial(ui.act, GiveUp())))
