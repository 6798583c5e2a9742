"""The members at a glance, and choosing among them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import action_of, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.rows import Row, length, spread, text
from barrowdeep_protocol.bands import Adventurer, Direct
from barrowdeep_protocol.commands import Cast, Invoke, Use
from barrowdeep_protocol.frames import ItemView, SpellView

_FIGURES_WIDTH = len(" 999/999 999")


def figures(member: Adventurer) -> Row:
    if member.dead:
        return text("dead", theme.BAD)
    hurt = 2 * member.hp < member.max_hp
    health = text(f"{member.hp}/{member.max_hp}", theme.BAD if hurt else theme.GOOD)
    return health + text(f"{member.mana if member.max_mana else '':>4}", theme.NOTICE)


def band_rows(state: GameState, width: int) -> list[Row]:
    """For the side panel. Marks, since colour alone must not tell anything."""
    rows = []
    for position, member in enumerate(state.band.members if state.band else (), 1):
        # As on the map.
        mark = "@ " if member is state.in_hand else f"{position} "
        note = "!" if member.ailments else "+" * member.may_train
        name = text(mark, theme.KEY) + text(member.name) + text(note, theme.WARNING)
        rows.append(spread(name, figures(member), width))
    return rows


def member_entry(member: Adventurer, choose: Callable[[], None]) -> Entry:
    label = text(f"{member.name:<13}") + text(f"{member.title} {member.level}", theme.MUTED)
    notes = [*member.ailments, *["can train"] * member.may_train]
    shown = figures(member)
    return Entry(
        member.number,
        label,
        choose,
        text(", ".join(notes), theme.WARNING)
        + text(" " * max(1, _FIGURES_WIDTH - length(shown)))
        + shown,
        note=f"{member.calling}, {member.stance}.",
    )


def everyone(state: GameState) -> list[Adventurer]:
    return [*(state.band.members if state.band else ()), *state.house.roll]


def welcome(ui: Ui) -> None:
    quest, band = key_for("quest"), key_for("band")
    ui.log.add(
        f"A guild will find you companions. {quest} shows your quest, and {band} your band.",
        "notice",
    )


def switch_member(ui: Ui, step: int) -> None:
    band, current = ui.state.band, ui.state.in_hand
    living = [it for it in band.members if not it.dead] if band else []
    if current not in living or len(living) < 2:
        ui.log.add("You have no companion to turn to.", "notice")
    else:
        ui.session.send(Direct(living[(living.index(current) + step) % len(living)].number))


def switches_member(ui: Ui, key: str) -> bool:
    """For a screen in which one member may give way to another."""
    step = {"next_member": 1, "previous_member": -1}.get(action_of(key) or "")
    if step and ui.state.band:
        switch_member(ui, step)
    return bool(step)


class MemberPicker(Menu):
    width = 60
    when_empty = "There is nobody else."

    def __init__(
        self,
        ui: Ui,
        title: str,
        suits: Callable[[Adventurer], bool],
        answer: Callable[[Adventurer], None],
    ) -> None:
        super().__init__(ui)
        self.title, self._suits, self._answer = title, suits, answer
        self._highlighted = ui.state.band and ui.state.band.in_hand

    def entries(self) -> list[Entry]:
        members = filter(self._suits, everyone(self.state))
        return [member_entry(member, partial(self._pick, member)) for member in members]

    def _pick(self, member: Adventurer) -> None:
        self.close()
        self._answer(member)


def ask_on_whom(ui: Ui, name: str, command: Invoke) -> bool:
    """Says whether there was a choice: something that does good, and someone else to do it to."""
    state = ui.state
    living = [it.number for it in state.band.members if not it.dead] if state.band else []
    source: ItemView | SpellView | None = None
    if isinstance(command, Use):
        source = state.items.get(command.item)
    elif isinstance(command, Cast):
        source = next((it for it in state.spells if it.id == command.spell), None)
    if len(living) < 2 or not source or not source.shareable:
        return False

    def use_on(member: Adventurer) -> None:
        own = state.band and member.number == state.band.in_hand
        ui.act(command if own else replace(command, ally=member.name))

    ui.open(MemberPicker(ui, f"{name}: on whom?", lambda it: it.number in living, use_on))
    return True
