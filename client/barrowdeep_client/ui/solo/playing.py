"""The keys on the map in a solo mode."""

from collections.abc import Callable
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import action_of, key_for
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.options import next_theme
from barrowdeep_client.ui.play.display.situation import Offers
from barrowdeep_client.ui.play.playing import Playing
from barrowdeep_client.ui.play.prompts import Confirmation, DirectionPrompt
from barrowdeep_client.ui.play.reading.pages import Answer
from barrowdeep_client.ui.play.reflexes import enemies
from barrowdeep_client.ui.rows import Row, key_hints, text
from barrowdeep_client.ui.solo.menus import EndMenu, Pack, pick_potion
from barrowdeep_client.ui.solo.messages import Messages
from barrowdeep_protocol import commands
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.requests import AskInView, AskRuns, Leave, Request

_REQUESTS: dict[str, Request] = {
    "stairs": commands.TakeStairs(),
    "bind_once": commands.Bind(once=True),
    "study_once": commands.Study(once=True),
    "suspend": Leave(),
}
_FOR_WATCHERS = {"runs", "colours"}


class SoloPlaying(Playing):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.messages = Messages(ui.log)

    def press(self, key: str) -> None:
        if action_of(key) not in ("next_message", "last_message", None):
            self.messages.clear()
        super().press(key)

    def perform(self, action: str) -> None:
        ui = self.ui
        if action == "next_message":
            if not self.messages.turn_page():
                self.messages.clear()
        elif action == "last_message":
            self.messages.show_again()
        elif self.state.watching and action not in _FOR_WATCHERS:
            stand_ins = {"suspend": "leave", "end": "leave", "pack": "inventory"}
            super().perform((stand_ins | {"describe": "in_view"}).get(action, action))
        elif action in _REQUESTS:
            ui.act(_REQUESTS[action])
        elif action in _DEEDS:
            _DEEDS[action](ui)
        else:
            super().perform(action)

    def receive(self, message: ServerMessage) -> None:
        super().receive(message)
        if not isinstance(message, Frame):
            return
        if self.state.watching:
            # Nobody here presses a key between the moves.
            if message.lines:
                self.messages.keep_last(len(message.lines))
        elif any(line.grave for line in message.lines or ()):
            self.ui.modes[1:] = [Heed(self.ui, self.messages)]

    def hint(self, width: int) -> Row:
        offers = [*self._offers(), ("help", "keys")]
        return key_hints(*((key_for(action), meaning) for action, meaning in offers))

    def _advise(self) -> None:
        """The shared world's tips are no use here."""

    def _offers(self) -> Offers:
        state = self.state
        if state.watching:
            return [("cancel", f"stop watching {state.character}")]
        if state.activity.label:
            return [("cancel", f"stop {state.activity.label.lower()}")]
        if state.terrain_at(state.at).feature in ("up", "down"):
            return [("stairs", "take the stairs")]
        if enemies(state):
            return [("shoot", "shoot"), ("describe", "describe"), ("pack", "pack")]
        hurt = [("bind", "bind wounds")] * (state.vitals.hp < state.vitals.max_hp)
        return [("explore", "explore"), ("go_to", "go to"), *hurt, ("pack", "pack")]


class Heed(Mode):
    """Swallows the keys of a player who is still walking, until the news has been read."""

    def __init__(self, ui: Ui, messages: Messages) -> None:
        super().__init__(ui)
        self._messages = messages

    def press(self, key: str) -> None:
        if key == "escape" or (key == " " and not self._messages.turn_page()):
            self.close()

    def hint(self, width: int) -> Row:
        return (
            text("Press ", theme.WARNING)
            + text("Space", theme.KEY)
            + text(" to go on.", theme.WARNING)
        )


def _pray(ui: Ui) -> None:
    pray = partial(ui.act, commands.Pray())
    if ui.state.status and ui.state.status.can_pray:
        warning = "You have one prayer, and it is spent whether or not it is answered."
        ui.open(Confirmation(ui, "Pray?", warning, "Pray", pray))
    else:
        pray()


def _shoot_towards(ui: Ui) -> None:
    ui.open(DirectionPrompt(ui, "Shoot", lambda way: ui.act(commands.Fire(aim=way)), None))


_DEEDS: dict[str, Callable[[Ui], None]] = {
    "pray": _pray,
    "shoot_towards": _shoot_towards,
    "throw_potion": pick_potion,
    "colours": next_theme,
    "pack": lambda ui: ui.open(Pack(ui)),
    "describe": lambda ui: ui.open(Answer(ui, AskInView())),
    "runs": lambda ui: ui.open(Answer(ui, AskRuns())),
    "end": lambda ui: ui.open(EndMenu(ui)),
}
