"""The keys on the map, when nothing is open over it."""

from collections.abc import Callable
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import HOTBAR, action_of, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.options import Options
from barrowdeep_client.ui.play import reflexes
from barrowdeep_client.ui.play.atlas.screen import AtlasScreen
from barrowdeep_client.ui.play.band.gambling import Blackjack
from barrowdeep_client.ui.play.band.members import switch_member, welcome
from barrowdeep_client.ui.play.band.menu import BandMenu, open_band
from barrowdeep_client.ui.play.band.recruiting import Points
from barrowdeep_client.ui.play.band.tidings import show_tidings
from barrowdeep_client.ui.play.belongings.hotbar import HotbarMenu, use_slot
from barrowdeep_client.ui.play.belongings.invoking import aim, open_spells
from barrowdeep_client.ui.play.belongings.item_lists import Underfoot
from barrowdeep_client.ui.play.belongings.items import ITEM_ACTIONS, Belongings, pick_item_for
from barrowdeep_client.ui.play.belongings.locker import Locker
from barrowdeep_client.ui.play.belongings.shop import Shop
from barrowdeep_client.ui.play.cursor import Look, describe
from barrowdeep_client.ui.play.display.overview import Overview
from barrowdeep_client.ui.play.display.situation import situation
from barrowdeep_client.ui.play.entrances import Entrances
from barrowdeep_client.ui.play.ghost import GhostMenu
from barrowdeep_client.ui.play.nearby import WORK, begin_work
from barrowdeep_client.ui.play.palette import Palette
from barrowdeep_client.ui.play.prompts import DirectionPrompt
from barrowdeep_client.ui.play.reading.catalogues import KnownArtifacts, MonstersMet
from barrowdeep_client.ui.play.reading.endings import Dump
from barrowdeep_client.ui.play.reading.help import Help
from barrowdeep_client.ui.play.reading.history import History
from barrowdeep_client.ui.play.reading.pages import Answer
from barrowdeep_client.ui.play.stairs import StairKeys
from barrowdeep_client.ui.play.surroundings import Destinations, InView, walk_to
from barrowdeep_client.ui.play.tips import Adviser
from barrowdeep_client.ui.play.together.chat import ChatLine
from barrowdeep_client.ui.play.together.party import PartyMenu, offer_aid
from barrowdeep_client.ui.play.together.people import WatcherList, answer_proposal, pick_person
from barrowdeep_client.ui.play.together.trade import Trade, trade_screen
from barrowdeep_client.ui.rows import Row, key_hints, length, spread, text, wrap
from barrowdeep_protocol import commands
from barrowdeep_protocol.bands import AskQuest, Parry, Punch
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.common import STEPS
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Roster
from barrowdeep_protocol.requests import (
    AskLadder,
    AskRankings,
    AskSheet,
    AskUniques,
    AskWho,
    Leave,
)

COMMANDS: dict[str, commands.Command] = {
    **{direction: commands.Walk(direction) for direction in STEPS},
    **{f"run_{direction}": commands.Run(direction) for direction in STEPS},
    "wait": commands.Wait(),
    "cancel": commands.Cancel(),
    "rest": commands.Rest(),
    "bind": commands.Bind(),
    "study": commands.Study(),
    "search": commands.Search(),
    "explore": commands.Explore(),
    "parry": Parry(),
}
FOR_WATCHERS = {
    *("inventory", "equipment", "look", "in_view", "overview", "history"),
    *("who", "ladder", "help", "palette", "options", "quit"),
}


class Playing(Mode):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._entrances = Entrances(ui.session)
        self._stairs = StairKeys(ui, self._entrances)
        self._adviser = Adviser(ui)
        self._shown: dict[str, object] = {}
        """For each screen that opens by itself, what it was last opened for."""
        self._watched = ui.state.character if ui.state.watching else None
        """Until the watcher chooses to stop."""
        ui.begin_play()

    def press(self, key: str) -> None:
        action = action_of(key)
        if action not in ("ascend", "descend"):
            self._stairs.release()
        if action:
            self.perform(action)

    def perform(self, action: str) -> None:
        ui = self.ui
        if self.state.watching and action in ("cancel", "leave"):
            self._watched = None
            ui.act(Leave())
        elif self.state.watching and action not in FOR_WATCHERS:
            ui.log.add(f"You are only watching. {key_for('cancel')} stops.", "notice")
        elif action in COMMANDS:
            ui.act(COMMANDS[action])
        elif action in ("ascend", "descend"):
            self._stairs.press(up=action == "ascend")
        elif action == "palette":
            ui.open(Palette(ui, self.perform))
        elif action in SCREENS:
            ui.open(SCREENS[action](ui))
        elif action in DEEDS:
            DEEDS[action](ui)
        elif action in WORK:
            begin_work(ui, WORK[action])
        else:
            pick_item_for(ui, ITEM_ACTIONS[action])

    def click(self, cell: int, *, primary: bool) -> None:
        ui, state = self.ui, self.state
        step = next((way for way in STEPS if state.neighbour(state.at, way) == cell), None)
        terrain = state.terrain_at(cell)
        if state.watching or not primary:
            ui.open(Look(ui, cell))
        elif step:
            ui.act(commands.Walk(step))
        elif (terrain.passable or terrain.feature == "door") and not state.actor_at(cell):
            walk_to(ui, cell)
        else:
            ui.open(Look(ui, cell))

    def receive(self, message: ServerMessage) -> None:
        state = self.state
        self._entrances.hear(message)
        if isinstance(message, Roster) and self._watched:
            self.ui.problem = f"{self._watched} has left, or no longer lets you watch."
        if not isinstance(message, Frame) or state.watching:
            return
        self._advise()
        show_tidings(self.ui, message)
        self._open_once("shop", state.shop and not state.ghost and state.shop.name, Shop)
        self._open_once("locker", state.locker is not None, Locker)
        draft, house = state.house.draft, state.house.kind
        self._open_once("record", draft and draft.own, Points)
        is_alone = state.band and len(state.band.members) == 1 and not draft
        if is_alone and not self._shown.get("welcome"):
            self._shown["welcome"] = True
            welcome(self.ui)
        self._open_once("guild", house == "guild" and not state.ghost, BandMenu)
        self._open_once("gambling", house == "gambling" and not state.ghost, Blackjack)
        self._open_once("trade", state.trade and state.trade.partner, Trade)

    def hint(self, width: int) -> Row:
        subject, offers = situation(self.state)
        if self.ui.pointed_at is not None:
            subject, offers = text(describe(self.state, self.ui.pointed_at), theme.STRONG), []
        keys = key_hints(*((key_for(action), meaning) for action, meaning in offers))
        help_ = key_hints((key_for("help"), "help"))
        if subject:
            room = width - length(keys) - length(help_) - 4
            keys = spread(subject, [], min(length(subject), room)) + text("  ") + keys
        return spread(keys, help_, width)

    def _advise(self) -> None:
        self._adviser.advise()

    def _open_once(self, name: str, subject: object, screen: Callable[[Ui], Mode]) -> None:
        # Only on arriving: a change of stock must not reopen a shop that was closed.
        if subject and subject != self._shown.get(name) and self.ui.top is self:
            self.ui.open(screen(self.ui))
        self._shown[name] = subject


class Leaving(Menu):
    title = "Leave?"
    width = 40

    def heading(self, width: int) -> list[Row]:
        in_dungeon = self.state.floor is not None and self.state.floor.depth > 0
        warning = "Your character stays here a little while after you go, and can be killed."
        return wrap(warning, width, theme.WARNING) if in_dungeon else []

    def entries(self) -> list[Entry]:
        return [
            Entry("stay", text("Keep playing"), self.close, letter="p"),
            Entry(
                "leave", text("Back to your characters"), partial(self.ui.act, Leave()), letter="c"
            ),
            Entry("quit", text("Quit"), self.ui.quit, letter="q"),
        ]


def _fire(ui: Ui) -> None:
    if ui.state.has_bow:
        aim(ui, "Fire", commands.Fire())
    else:
        ui.log.add(reflexes.NO_BOW, "notice")


def _pick_up(ui: Ui) -> None:
    if len(ui.state.underfoot) > 1:
        ui.open(Underfoot(ui))
    else:
        ui.act(commands.PickUp())


def _browse(ui: Ui) -> None:
    if ui.state.ghost:
        ui.open(GhostMenu(ui))
    elif ui.state.shop:
        ui.open(Shop(ui))
    elif ui.state.locker:
        ui.open(Locker(ui))
    elif ui.state.house.kind == "gambling":
        ui.open(Blackjack(ui))
    elif ui.state.house.kind:
        open_band(ui)


def _switch_searching(ui: Ui) -> None:
    if ui.state.status:
        ui.act(commands.SearchMode(not ui.state.status.searching))


def _switch_patience(ui: Ui) -> None:
    if ui.state.status:
        ui.act(commands.Patient(not ui.state.status.patient))


def _switch_till_kill(ui: Ui) -> None:
    ui.habits.till_kill = not ui.habits.till_kill
    ui.save_habits()
    now = "go on until the kill" if ui.habits.till_kill else "are made one at a time"
    ui.log.add(f"Shots and aimed spells now {now}.", "notice")


DEEDS: dict[str, Callable[[Ui], None]] = {
    "heal": reflexes.heal,
    "escape": reflexes.escape,
    "shoot": reflexes.shoot,
    "cast_again": reflexes.cast_again,
    "cast": partial(open_spells, learning=False),
    "learn": partial(open_spells, learning=True),
    "fire": _fire,
    "pick_up": _pick_up,
    "shop": _browse,
    "search_mode": _switch_searching,
    "patient": _switch_patience,
    "till_kill": _switch_till_kill,
    "aid": offer_aid,
    "band": open_band,
    "next_member": partial(switch_member, step=1),
    "previous_member": partial(switch_member, step=-1),
    "accept": partial(answer_proposal, accept=True),
    "decline": partial(answer_proposal, accept=False),
    "quit": lambda ui: ui.quit(),
    **{action: partial(use_slot, slot=slot) for slot, action in enumerate(HOTBAR, 1)},
}

SCREENS: dict[str, Callable[[Ui], Mode]] = {
    "run": lambda ui: DirectionPrompt(ui, "Run", lambda way: ui.act(commands.Run(way)), None),
    "go_to": Destinations,
    "punch": lambda ui: DirectionPrompt(ui, "Strike", lambda way: ui.act(Punch(way)), None),
    "in_view": InView,
    "overview": Overview,
    "hotbar": HotbarMenu,
    "inventory": partial(Belongings, worn=False),
    "equipment": partial(Belongings, worn=True),
    "look": Look,
    "sheet": partial(Answer, question=AskSheet()),
    "dump": Dump,
    "quest": partial(Answer, question=AskQuest()),
    "artifacts": KnownArtifacts,
    "uniques": partial(Answer, question=AskUniques()),
    "rankings": partial(Answer, question=AskRankings()),
    "ladder": partial(Answer, question=AskLadder()),
    "world_map": partial(AtlasScreen, dungeons_first=False),
    "dungeons": partial(AtlasScreen, dungeons_first=True),
    "who": partial(Answer, question=AskWho()),
    "bestiary": MonstersMet,
    "chat": ChatLine,
    "party": PartyMenu,
    "people": pick_person,
    "trade": trade_screen,
    "watchers": WatcherList,
    "history": History,
    "options": Options,
    "help": Help,
    "leave": Leaving,
}
