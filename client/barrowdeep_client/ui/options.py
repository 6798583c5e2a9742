"""The settings that can be changed while playing."""

from functools import partial

from barrowdeep_client import preferences
from barrowdeep_client.settings import THEMES, settings_path
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.rows import Row, text, wrap


def next_theme(ui: Ui) -> None:
    settings = ui.settings
    with preferences.changing() as kept:
        kept.theme = settings.theme = THEMES[(THEMES.index(settings.theme) + 1) % len(THEMES)]


class Options(Menu):
    title = "Options"
    width = 54

    def heading(self, width: int) -> list[Row]:
        advice = f"Keys are set in {settings_path()}; barrowdeep --keys shows how."
        return wrap(advice, width, theme.MUTED)

    def entries(self) -> list[Entry]:
        settings, said = self.ui.settings, {True: "on", False: "off"}
        return [
            Entry("t", text("Theme"), partial(next_theme, self.ui), text(settings.theme), "t"),
            Entry("a", text("ASCII only"), self._switch_ascii, text(said[settings.ascii]), "a"),
            Entry("h", text("Tips"), self._switch_hints, text(said[settings.hints]), "h"),
        ]

    def _switch_ascii(self) -> None:
        with preferences.changing() as kept:
            kept.ascii = self.ui.settings.ascii = not self.ui.settings.ascii

    def _switch_hints(self) -> None:
        with preferences.changing() as kept:
            kept.hints = self.ui.settings.hints = not self.ui.settings.hints
