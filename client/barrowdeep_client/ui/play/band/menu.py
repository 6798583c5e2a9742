"""The band's own menu, which in a guild is the guild's."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.band.handing import hand_over
from barrowdeep_client.ui.play.band.members import everyone, figures, member_entry
from barrowdeep_client.ui.play.band.recruiting import Choosing, Points
from barrowdeep_client.ui.play.belongings.item_lists import ItemPicker
from barrowdeep_client.ui.play.prompts import Confirmation, TextPrompt
from barrowdeep_client.ui.play.reading.pages import Answer
from barrowdeep_client.ui.rows import Row, spread, text
from barrowdeep_protocol import bands
from barrowdeep_protocol.bands import Adventurer, BandView, Option, Stance
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame, ItemView
from barrowdeep_protocol.requests import Request

_NEXT_STANCE: dict[Stance, Stance] = {"bold": "guarded", "guarded": "passive", "passive": "bold"}
_STANCES = (
    "Bold members go after the enemy. Guarded ones keep their places, and shoot or cast. "
    "Passive ones only heal and parry."
)
NAME_LENGTH = 12


def open_band(ui: Ui) -> None:
    if not ui.state.band:
        ui.log.add("You lead no band in this land.", "notice")
    elif (draft := ui.state.house.draft) and draft.own:
        ui.open(Points(ui))
    else:
        ui.open(BandMenu(ui))


def _choice(letter: str, label: str, choose: Callable[[], None], note: str = "") -> Entry:
    return Entry(letter, text(label), choose, letter=letter, note=note)


class BandMenu(Menu):
    note_height = 2
    covers_log = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._in_guild = ui.state.house.kind == "guild"
        self.title = "Adventurer's Guild" if self._in_guild else "Your band"
        self._calling = False

    def stale(self) -> bool:
        return not self.state.band or (self._in_guild and self.state.house.kind != "guild")

    def corner(self) -> Row:
        return text("hit points, spell points", theme.MUTED)

    def receive(self, message: ServerMessage) -> None:
        if self._calling and isinstance(message, Frame) and message.house and message.house.draft:
            self._calling = False
            self.ui.open(Points(self.ui))

    def entries(self) -> list[Entry]:
        ui, band = self.ui, self.state.band or BandView()
        entries = []
        for member in everyone(self.state):
            entry = member_entry(member, partial(self._open_member, member.number))
            if member not in band.members:
                entry.label += text(", on the roll", theme.NOTICE)
            entries.append(entry)
        if self._in_guild:
            terms = "It costs nothing. The recruit goes on the roll, and can then join the band."
            entries.append(_choice("C", "Call an adventurer", self._call, terms))
            if any(it.may_train and not it.dead for it in band.members):
                entries.append(_choice("A", "Train all who can", self._train_all, "It is free."))
        return [
            *entries,
            _choice(
                "F",
                f"Formation: {band.formation}",
                self._next_formation,
                "The shape the band keeps below ground and on a battlefield.",
            ),
            _choice(
                "T",
                f"Command each in turn: {'on' if band.takes_turns else 'off'}",
                partial(ui.session.send, bands.TakeTurns(not band.takes_turns)),
                "In a battle, with no other player there, time waits for each member's orders.",
            ),
            _choice("I", "Identify an item", self._identify, self._odds(attrgetter("identifying"))),
            _choice(
                "R",
                "Read a scroll's runes",
                self._translate,
                f"{self._odds(attrgetter('runes'))} A failure may destroy it.",
            ),
            _choice("Q", "The quest", lambda: ui.open(Answer(ui, bands.AskQuest()))),
        ]

    def _open_member(self, number: int) -> None:
        self.ui.open(MemberMenu(self.ui, number))

    def _train_all(self) -> None:
        for member in self.state.band.members if self.state.band else ():
            if member.may_train and not member.dead:
                self.ui.session.send(bands.Train(member.number))

    def _odds(self, skill: Callable[[Adventurer], int]) -> str:
        """Only whoever carries a thing can try it, so it may be worth handing over first."""
        band, member = self.state.band, self.state.in_hand
        if not (band and member):
            return ""
        best = max([member, *(it for it in band.members if not it.dead)], key=skill)
        better = f"; {best.name} would have {skill(best)}%" * (best is not member)
        return f"{member.name}, in hand, has {skill(member)}%{better}."

    def _next_formation(self) -> None:
        if (band := self.state.band) and band.formation in band.formations:
            following = band.formations.index(band.formation) + 1
            self.ui.session.send(
                bands.SetFormation(band.formations[following % len(band.formations)])
            )

    def _identify(self) -> None:
        self._work_on("Identify what?", bands.Appraise, lambda item: not item.identified)

    def _translate(self) -> None:
        self._work_on("Translate what?", bands.Translate, lambda item: item.runes)

    def _work_on(
        self, title: str, command: Callable[[int], Request], suits: Callable[[ItemView], bool]
    ) -> None:
        """A list with nothing to choose would only swallow the keys that follow."""
        ui = self.ui
        if any(map(suits, self.state.items.values())):
            ui.open(ItemPicker(ui, title, lambda item: ui.act(command(item.id)), suits))
        else:
            ui.log.add("The member in hand carries nothing that needs it.", "notice")

    def _call(self) -> None:
        ui = self.ui

        def send(name: str, race: Option) -> None:
            del ui.modes[ui.modes.index(self) + 1 :]
            self._calling = True
            ui.session.send(bands.Call(name, race.id))

        def named(name: str) -> None:
            if name:
                ui.open(
                    Choosing(
                        ui, f"{name}: which race?", self.state.house.races, partial(send, name)
                    )
                )

        ui.open(TextPrompt(ui, "The adventurer's name:", LineEditor(NAME_LENGTH), named))


class MemberMenu(Menu):
    width = 60
    note_height = 3

    def __init__(self, ui: Ui, number: int) -> None:
        super().__init__(ui)
        self._number = number

    @property
    def _member(self) -> Adventurer | None:
        return next((it for it in everyone(self.state) if it.number == self._number), None)

    def stale(self) -> bool:
        return self._member is None

    def heading(self, width: int) -> list[Row]:
        if not (member := self._member):
            return []
        self.title = member.name
        return [spread(text(f"{member.calling} {member.level}"), figures(member), width)]

    def entries(self) -> list[Entry]:
        ui, send, number = self.ui, self.ui.session.send, self._number
        member, band = self._member, self.state.band
        if not (member and band):
            return []
        entries = [
            _choice("v", "Review", lambda: ui.open(Answer(ui, bands.AskAdventurer(number)))),
            _choice(
                "h", "Hand over items or gold", lambda: hand_over(ui, member), "Not in battle."
            ),
        ]
        if marching := member in band.members:
            position = band.members.index(member)
            entries += [
                _choice(
                    "c",
                    "Take in hand",
                    partial(ui.act, bands.Direct(number)),
                    "Your keys then move, equip, shop and cast for this one.",
                ),
                _choice(
                    "s",
                    f"Stance: {member.stance}",
                    partial(send, bands.SetStance(number, _NEXT_STANCE[member.stance])),
                    _STANCES,
                ),
                _choice(
                    "o",
                    f"Position: {position + 1}",
                    partial(send, bands.Reorder(number, (position + 1) % len(band.members))),
                    "Its place in the formation, and in the order of turns.",
                ),
            ]
        if self.state.house.kind == "guild":
            entries.append(_choice("t", "Train", partial(send, bands.Train(number))))
            if number:
                entries += [
                    _choice(
                        "j",
                        "Leave on the roll" if marching else "Join the band",
                        partial(self._muster, not marching),
                    ),
                    _choice("n", "Rename", self._rename),
                    _choice("D", "Delete", partial(self._delete, member)),
                ]
        return entries

    def _muster(self, joins: bool) -> None:
        self.ui.session.send(bands.Muster(self._number, joins))
        self.close()

    def _rename(self) -> None:
        def rename(name: str) -> None:
            if name:
                self.ui.session.send(bands.Rename(self._number, name))

        self.ui.open(TextPrompt(self.ui, "The new name:", LineEditor(NAME_LENGTH), rename))

    def _delete(self, member: Adventurer) -> None:
        def delete() -> None:
            self.ui.session.send(bands.Dismiss(member.number))
            self.close()

        warning = "The adventurer is gone for good, with every item and coin it carries."
        self.ui.open(Confirmation(self.ui, f"Delete {member.name}?", warning, "Delete", delete))
