"""The keys on the map, when nothing is open over it."""

from collections.abc import Callable
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.keys import action_of, direction_of, key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.atlas.screen import AtlasScreen
from barrowdeep_client.ui.play.catalogues import KnownArtifacts, MonstersMet
from barrowdeep_client.ui.play.cursor import Look
from barrowdeep_client.ui.play.invoking import aim, open_spells
from barrowdeep_client.ui.play.item_lists import Underfoot
from barrowdeep_client.ui.play.items import ITEM_ACTIONS, Belongings, pick_item_for
from barrowdeep_client.ui.play.nearby import WORK, begin_work, chest_underfoot
from barrowdeep_client.ui.play.pages import Answer, Help, History
from barrowdeep_client.ui.play.prompts import TextPrompt
from barrowdeep_client.ui.play.shop import Shop
from barrowdeep_client.ui.play.stairs import StairKeys
from barrowdeep_client.ui.rows import Row, icon, key_hints, length, spread, text, wrap
from barrowdeep_client.ui.wording import sentence_case
from barrowdeep_protocol import commands
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.requests import (
    MAX_CHAT,
    AskRankings,
    AskSheet,
    AskUniques,
    AskWho,
    Leave,
    Say,
)

COMMANDS: dict[str, commands.Command] = {
    "wait": commands.Wait(),
    "cancel": commands.Cancel(),
    "rest": commands.Rest(),
    "bind": commands.Bind(),
    "study": commands.Study(),
    "search": commands.Search(),
}


class Playing(Mode):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._shop_name: str | None = None
        self._stairs = StairKeys(ui)

    def press(self, key: str) -> None:
        ui, action = self.ui, action_of(key)
        if action not in ("ascend", "descend"):
            self._stairs.release()
        if direction := direction_of(key):
            ui.act(commands.Walk(direction))
        elif action in COMMANDS:
            ui.act(COMMANDS[action])
        elif action in ("ascend", "descend"):
            self._stairs.press(up=action == "ascend")
        elif action in ("cast", "learn"):
            open_spells(ui, learning=action == "learn")
        elif action in SCREENS:
            ui.open(SCREENS[action](ui))
        elif action in WORK:
            begin_work(ui, WORK[action])
        elif action == "fire":
            self._fire()
        elif action in ITEM_ACTIONS:
            pick_item_for(ui, ITEM_ACTIONS[action])
        elif action == "pick_up" and len(self.state.underfoot) > 1:
            ui.open(Underfoot(ui))
        elif action == "pick_up":
            ui.act(commands.PickUp())
        elif action == "search_mode" and self.state.status:
            ui.act(commands.SearchMode(not self.state.status.searching))
        elif action == "shop" and self.state.shop:
            ui.open(Shop(ui))

    def receive(self, message: ServerMessage) -> None:
        name = self.state.shop.name if self.state.shop else None
        # Only on entering: a change of stock must not reopen a shop that was closed.
        if name not in (None, self._shop_name) and self.ui.top is self:
            self.ui.open(Shop(self.ui))
        self._shop_name = name

    def hint(self, width: int) -> Row:
        subject, offers = self._situation()
        keys = key_hints(*((key_for(action), meaning) for action, meaning in offers))
        help_ = key_hints((key_for("help"), "help"))
        if subject:
            room = width - length(keys) - length(help_) - 4
            keys = spread(subject, [], min(length(subject), room)) + text("  ") + keys
        return spread(keys, help_, width)

    def _situation(self) -> tuple[Row, list[tuple[str, str]]]:
        """What is underfoot, and the actions worth suggesting."""
        state = self.state
        terrain = state.terrain_at(state.at)
        ground = text(sentence_case(terrain.name), theme.STRONG)
        if state.activity.label:
            return text(state.activity.label, theme.STRONG), [("cancel", "stop")]
        if state.shop:
            return text(state.shop.name or "", theme.STRONG), [("shop", "buy and sell")]
        offers = {
            "up": [("ascend", "go up")],
            "down": [("descend", "go down")],
            "trap": [("disarm", "disarm")],
        }.get(terrain.feature or "", [])
        if site := state.sites.get(state.at):
            ground = icon(site.glyph, site.colour) + text(site.name, theme.STRONG)
            offers = [("descend", "enter")]
        elif terrain.feature == "up" and state.on_surface:
            # A gate is no more up than down.
            offers = [("ascend", "go this way")]
        if state.underfoot:
            top, *rest = state.underfoot
            name = f"{top.name} and {len(rest)} more" if rest else top.name
            chest = [("open", "open"), ("disarm", "disarm")] if chest_underfoot(state) else []
            row = icon(top.glyph, top.colour) + text(name, theme.STRONG)
            return row, [("pick_up", "pick up"), *chest, *offers]
        if offers:
            return ground, offers
        if state.sites:
            return ground, [
                ("world_map", "map, travel"),
                ("dungeons", "dungeons"),
                ("look", "look"),
            ]
        magic = [("cast", "cast")] if state.spells else []
        usual = [("inventory", "inventory"), ("equipment", "equipment"), *magic, ("look", "look")]
        return [], [*usual, ("rest", "rest"), ("chat", "chat")]

    def _fire(self) -> None:
        if any(item.fits == "bow" for item in self.state.equipment):
            aim(self.ui, "Fire", commands.Fire())
        else:
            self.ui.log.add("You wield nothing to shoot with.", "notice")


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


def _chat(ui: Ui) -> Mode:
    def say(words: str) -> None:
        if words and ui.session.outage:
            ui.log.add("That was not sent: there is no connection.", "warning")
        elif words:
            ui.act(Say(words))

    return TextPrompt(ui, "Say:", LineEditor(MAX_CHAT), say)


SCREENS: dict[str, Callable[[Ui], Mode]] = {
    "inventory": partial(Belongings, worn=False),
    "equipment": partial(Belongings, worn=True),
    "look": Look,
    "sheet": partial(Answer, question=AskSheet()),
    "artifacts": KnownArtifacts,
    "uniques": partial(Answer, question=AskUniques()),
    "rankings": partial(Answer, question=AskRankings()),
    "world_map": partial(AtlasScreen, dungeons_first=False),
    "dungeons": partial(AtlasScreen, dungeons_first=True),
    "who": partial(Answer, question=AskWho()),
    "bestiary": MonstersMet,
    "chat": _chat,
    "history": History,
    "help": Help,
    "leave": Leaving,
}
