"""Which screen is shown, and what each key and server message does to it."""

import asyncio
import time
from collections.abc import Callable
from typing import NoReturn

from barrowdeep_client.errors import ClientError
from barrowdeep_client.session import Session
from barrowdeep_client.settings import Settings
from barrowdeep_client.ui.keys import KEY_TABLE, action_of, use_table
from barrowdeep_client.ui.lobby.login import Credentials, LoginForm
from barrowdeep_client.ui.lobby.roster import CharacterList
from barrowdeep_client.ui.lobby.screen import paint_lobby
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.display.screen import PlayScreen
from barrowdeep_client.ui.play.playing import Playing
from barrowdeep_client.ui.play.reading.endings import Ending, ending
from barrowdeep_client.ui.play.reflexes import escape, heal
from barrowdeep_client.ui.rows import Row, draw_with
from barrowdeep_client.ui.solo.keys import SOLO_KEYS
from barrowdeep_client.ui.solo.playing import SoloPlaying
from barrowdeep_client.ui.solo.screen import SoloScreen
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Chat, Died, Entered, Error, Paused, Roster, Watchers
from barrowdeep_protocol.requests import Play

FLASH_SECONDS = 0.15
MENU_KEYS = ("escape", "enter", "tab", "backspace", "up", "down", "left", "right")
REFLEXES = {"heal": heal, "escape": escape}


class Director:
    def __init__(
        self,
        session: Session,
        given: Credentials,
        character: str,
        settings: Settings,
        redraw: Callable[[], None],
        quit: Callable[[], None],
    ) -> None:
        self.ui = Ui(session, settings, quit)
        self._session = session
        self._wanted_character = character
        self._redraw = redraw
        self._play_screen = PlayScreen(self.ui)
        self._flash_ends = 0.0
        self._submitted: asyncio.Queue[Credentials] = asyncio.Queue()
        self._login = LoginForm(self.ui, given, self._submitted.put_nowait)
        self.ui.modes = [CharacterList(self.ui) if session.signed_in else self._login]

    async def run(self) -> NoReturn:
        """Log in and play; and whenever that fails for good, say why and ask again."""
        while True:
            try:
                if not self._session.signed_in:
                    typed = await self._submitted.get()
                    if typed.visit:
                        await self._session.resume(typed.visit)
                    else:
                        await self._session.sign_in(
                            typed.account,
                            typed.password,
                            register=typed.new,
                            invitation=typed.invitation,
                        )
                self._login.forget_password()
                self._show_characters()
                await self._session.run(self)
            except ClientError as failure:
                self._login.failed(failure)
                use_table(KEY_TABLE)
                self.ui.modes = [self._login]
                self.ui.problem = str(failure)
                self._redraw()

    def paint(self, width: int, height: int) -> list[Row]:
        if self.ui.state.playing:
            if time.monotonic() >= self._flash_ends:
                self._play_screen.flashes = {}
            return self._play_screen.paint(width, height)
        return paint_lobby(self.ui, width, height)

    def press(self, key: str) -> None:
        ui, action = self.ui, action_of(key)
        ui.problem, ui.pointed_at = "", None
        # Whatever is open, these keys work, unless they could be meant for it.
        is_free = len(key) > 1 or not (ui.top.takes_text or key.isalnum())
        can_act = ui.state.playing and not ui.state.watching and not isinstance(ui.top, Ending)
        if action == "quit" and is_free:
            ui.quit()
        elif action in REFLEXES and is_free and can_act and key not in MENU_KEYS:
            REFLEXES[action](ui)
        else:
            ui.top.press(key)

    def point(self, x: int, y: int) -> bool:
        """The mouse has moved. Returns whether that changes anything."""
        before = self.ui.pointed_at
        self.ui.pointed_at = self._play_screen.cell_at(x, y) if self.ui.state.playing else None
        return self.ui.pointed_at != before

    def click(self, x: int, y: int, *, primary: bool) -> None:
        self.ui.pointed_at = None
        if self.ui.state.playing and (cell := self._play_screen.cell_at(x, y)) is not None:
            self.ui.top.click(cell, primary=primary)

    def receive(self, message: ServerMessage) -> None:
        ui = self.ui
        if isinstance(message, Frame):
            for line in message.lines or ():
                ui.log.add(line.text, line.tone)
        for mode in list(ui.modes):
            mode.receive(message)
        match message:
            case Frame(flashes=[_, *_]):
                self._flash()
            case Chat():
                ui.log.add_chat(message, ui.state.character)
            case Watchers(accounts=accounts):
                now = f"Watching you: {', '.join(accounts)}." if accounts else ""
                ui.log.add(now or "Nobody is watching you now.", "notice")
            case Error() if ui.state.playing:
                ui.log.add(message.text, "warning")
            case Error():
                ui.problem = message.text
            case Paused(paused=False):
                ui.log.add("The world moves again.", "notice")
            case Died():
                ui.modes[1:] = [ending(ui, message)]
            case Entered() if not isinstance(ui.modes[0], Playing):
                self._begin_play(message.solo)
            case Roster():
                if isinstance(ui.modes[0], Playing):
                    ui.log.clear()
                # A last death is followed at once by the roster, and must still be read.
                unread = [mode for mode in ui.modes if isinstance(mode, Ending)]
                ui.modes = [CharacterList(ui), *unread]
                use_table(KEY_TABLE)
        ui.close_stale_modes()
        self._redraw()

    def link_changed(self) -> None:
        if self._session.outage is None and self.ui.state.playing:
            self.ui.log.add("Connected again.", "good")
        self._redraw()

    def _begin_play(self, solo: bool) -> None:
        ui = self.ui
        use_table(SOLO_KEYS if solo else KEY_TABLE)
        draw_with({})
        self._play_screen = SoloScreen(ui) if solo else PlayScreen(ui)
        ui.modes = [SoloPlaying(ui) if solo else Playing(ui)]

    def _flash(self) -> None:
        flashes = self.ui.state.flashes
        self._play_screen.flashes |= {cell: f.colour for f in flashes for cell in f.cells}
        self._flash_ends = time.monotonic() + FLASH_SECONDS
        # A little late, since a timer may fire a little early.
        asyncio.get_running_loop().call_later(FLASH_SECONDS + 0.02, self._redraw)

    def _show_characters(self) -> None:
        characters = CharacterList(self.ui)
        self.ui.modes = [characters]
        wanted, self._wanted_character = self._wanted_character, ""
        if wanted:
            try:
                self._session.send(Play(self._session.playable(wanted)))
            except ClientError as failure:
                self.ui.problem = str(failure)
        elif not self._session.characters:
            characters.create()
        self._redraw()
