"""The Textual application: one widget that shows the director's rows, and the ways to exit."""

import asyncio
import gc
import math
import os
import signal
import sys
import threading
import traceback

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from barrowdeep_client.session import Session
from barrowdeep_client.settings import Settings
from barrowdeep_client.ui.appearance import dressed
from barrowdeep_client.ui.director import Director
from barrowdeep_client.ui.lobby.login import Credentials
from barrowdeep_client.ui.rows import Row, fit

GRACE_SECONDS = 3
WHEEL_ROWS = 2


class Canvas(Widget):
    """Repaints only the rows that differ from those on the screen."""

    def __init__(self, director: Director) -> None:
        super().__init__()
        self._director = director
        self._rows: list[Row] = []
        self._looks = "", False

    def repaint(self) -> None:
        width, height = self.size
        old, self._rows = self._rows, self._director.paint(width, height)
        settings = self._director.ui.settings
        if self._looks != (settings.theme, settings.ascii):
            old, self._looks = [], (settings.theme, settings.ascii)
        changed = [y for y, row in enumerate(self._rows) if y >= len(old) or row != old[y]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def on_resize(self) -> None:
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Past Textual's styling, which would cost time and paint colours of its own.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return Strip(dressed(fit(row, self.size.width), *self._looks))


class BarrowdeepApp(App[None], inherit_bindings=False):
    TITLE = "Barrowdeep"
    CSS = "Screen { background: ansi_default; overflow: hidden; } Canvas { height: 1fr; }"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        session: Session,
        account: str = "",
        password: str = "",
        character: str = "",
        settings: Settings | None = None,
    ) -> None:
        super().__init__(ansi_color=True)
        given = Credentials(account, password)
        self.director = Director(
            session, given, character, settings or Settings(), self._redraw_soon, self.exit
        )
        self._canvas = Canvas(self.director)
        self._redraw_due = False
        self._clocks = 0, 0, 0.0

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from barrowdeep_client.ui.posix_driver import PromptEscapeDriver

        return PromptEscapeDriver

    async def run_to_the_end(self) -> int:
        """Run, restoring the terminal even when told to stop by a signal. Returns the status."""
        loop = asyncio.get_running_loop()

        def stop(number: int, _frame: object) -> None:
            loop.call_soon_threadsafe(self.exit, None, 128 + number)
            # After a hang-up, Textual can wait for ever to write to a terminal that has gone.
            deadline = threading.Timer(GRACE_SECONDS, os._exit, [128 + number])
            deadline.daemon = True
            deadline.start()

        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), stop)
        # Or every so often a key would wait while the collector looked through all that is loaded.
        gc.freeze()
        await self.run_async()
        return self.return_code or 0

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.run_worker(self.director.run())
        self.set_interval(1, self._count_down)

    async def on_event(self, event: events.Event) -> None:
        # Taken before Textual routes them, which would cost several turns of the loop a key.
        match event:
            case events.Key():
                for key in _keys_meant(event):
                    self.director.press(key)
            case events.Paste():
                self.director.ui.top.paste(event.text)
            case events.MouseScrollUp():
                self.director.ui.top.scroll(-WHEEL_ROWS)
            case events.MouseScrollDown():
                self.director.ui.top.scroll(WHEEL_ROWS)
            case events.MouseDown():
                self.director.click(event.screen_x, event.screen_y, primary=event.button == 1)
            case events.MouseMove():
                if not self.director.point(event.screen_x, event.screen_y):
                    return
            case events.MouseUp():
                return
            case _:
                await super().on_event(event)
                return
        self._redraw_soon()

    def _count_down(self) -> None:
        """Redraws for what changes with no word from the server."""
        ui = self.director.ui
        clocks = math.ceil(ui.state.feeling_wait), len(ui.state.proposals), ui.session.latency
        if clocks != self._clocks:
            self._clocks = clocks
            self._redraw_soon()

    def _redraw_soon(self) -> None:
        """Many keys or frames that arrive together are painted once."""
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        self._canvas.repaint()

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, which may hold the password.
        error = getattr(self._exception, "error", self._exception)
        self.panic(Text("".join(traceback.format_exception(error))))


def _keys_meant(event: events.Key) -> list[str]:
    key = event.character if event.is_printable and event.character else event.key
    # A terminal sends the same bytes for Alt with a key as for Escape and then that key.
    if event.key.startswith("alt+") and len(key) == 1:
        return ["escape", key]
    return [key]
