"""Completing a use or a spell with the aim, item or letter that it needs."""

from functools import partial

from msgspec.structs import replace

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.band.members import ask_on_whom
from barrowdeep_client.ui.play.belongings.item_lists import ItemPicker
from barrowdeep_client.ui.play.cursor import Targeting
from barrowdeep_client.ui.play.prompts import SymbolPrompt
from barrowdeep_client.ui.rows import Row, spread, text, wrap
from barrowdeep_client.ui.wording import counted, sentence_case
from barrowdeep_protocol.commands import Cast, Fire, Invoke, Learn, Throw, Use
from barrowdeep_protocol.frames import Need, SpellView

NO_BOOK = "You carry no book of spells or prayers that you can read."


def aim(ui: Ui, verb: str, command: Invoke | Fire | Throw) -> None:
    if isinstance(command, Cast | Fire):
        command = replace(command, till_kill=ui.habits.till_kill)
    ui.open(Targeting(ui, verb, lambda where: ui.act(replace(command, aim=where))))


def invoke(ui: Ui, name: str, command: Invoke, needs: Need | None) -> None:
    match needs:
        case "aim":
            aim(ui, "Aim", command)
        case "item":
            ui.open(
                ItemPicker(
                    ui,
                    f"{name}: on which item?",
                    lambda item: ui.act(replace(command, on_item=item.id)),
                    lambda item: not (isinstance(command, Use) and item.id == command.item),
                )
            )
        case "symbol":
            ui.open(SymbolPrompt(ui, lambda symbol: ui.act(replace(command, symbol=symbol))))
        case None:
            if not ask_on_whom(ui, name, command):
                ui.act(command)


def open_spells(ui: Ui, *, learning: bool) -> None:
    """A list with nothing to choose would only swallow the keys that follow."""
    status = ui.state.status
    if not ui.state.spells:
        ui.log.add(NO_BOOK, "notice")
    elif learning and not (status and status.can_learn):
        ui.log.add("You can learn nothing more until you gain a level or a book.", "notice")
    else:
        ui.open(SpellList(ui, learning=learning))


class SpellList(Menu):
    """Lists every spell in the books carried, so that each has the same letter to cast or learn."""

    note_height = 2
    when_empty = NO_BOOK

    def __init__(self, ui: Ui, *, learning: bool) -> None:
        super().__init__(ui)
        self._learning = learning
        self.title = "Learn which?" if learning else "Cast which?"

    def corner(self) -> Row:
        status, vitals = self.state.status, self.state.vitals
        if self._learning and status:
            return text(f"{counted(status.can_learn, 'spell')} to learn", theme.NOTICE)
        return text(f"mana {vitals.mana}/{vitals.max_mana}", theme.NOTICE)

    def heading(self, width: int) -> list[Row]:
        columns = text("Level Mana Fail", theme.MUTED)
        return [spread([], columns, width)] if self.state.spells else []

    def entries(self) -> list[Entry]:
        return [self._entry(spell) for spell in self.state.spells]

    def _entry(self, spell: SpellView) -> Entry:
        usable = spell.state == ("learnable" if self._learning else "known")
        style = theme.PLAIN if usable else theme.MUTED
        remark = {"known": "known", "learnable": "can be learnt", "later": "not yet"}[spell.state]
        if usable:
            short = not self._learning and spell.mana > self.state.vitals.mana
            remark = "low mana" if short else ""
        figures = text(f"{spell.level:>5}{spell.mana:>5}{spell.fail:>4}%", style)
        return Entry(
            spell.id,
            text(spell.name, style),
            partial(self._choose if usable else self._decline, spell),
            text(remark, theme.WARNING if usable else theme.MUTED) + figures,
            note=sentence_case(spell.text),
        )

    def _choose(self, spell: SpellView) -> None:
        if self._learning:
            self.ui.act(Learn(spell.id))
        elif spell.mana > self.state.vitals.mana and spell.needs_mana:
            self.ui.log.add(f"You have too few spell points for {spell.name}.", "notice")
        elif spell.mana > self.state.vitals.mana:
            self.ui.open(Overcasting(self.ui, spell))
        else:
            _cast(self.ui, spell)

    def _decline(self, spell: SpellView) -> None:
        reasons = {
            "known": f"You already know {spell.name}.",
            "learnable": f"Learn {spell.name} first, with {key_for('learn')}.",
            "later": f"You cannot learn {spell.name} yet.",
        }
        self.ui.log.add(reasons[spell.state], "notice")


class Overcasting(Menu):
    """Enter declines, since it is the very key that would have aimed the spell."""

    title = "Too little mana"
    width = 54

    def __init__(self, ui: Ui, spell: SpellView) -> None:
        super().__init__(ui)
        self._spell = spell

    def heading(self, width: int) -> list[Row]:
        warning = f"Casting {self._spell.name} now will make you faint, and may drain you."
        return wrap(warning, width, theme.WARNING)

    def entries(self) -> list[Entry]:
        return [
            Entry("no", text("Hold back"), self.ui.back_to_map, letter="n"),
            Entry("yes", text("Cast it anyway"), partial(_cast, self.ui, self._spell), letter="y"),
        ]


def _cast(ui: Ui, spell: SpellView) -> None:
    ui.last_spell = spell.id
    invoke(ui, spell.name, Cast(spell.id), spell.needs)
