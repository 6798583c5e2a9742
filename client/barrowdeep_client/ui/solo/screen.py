"""A solo mode's screen: messages above, the map, and a status line below."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.display.map_view import MapView
from barrowdeep_client.ui.play.display.screen import PlayScreen
from barrowdeep_client.ui.rows import Row, draw_with, fit, overlay, styled, text
from barrowdeep_client.ui.solo.playing import SoloPlaying
from barrowdeep_client.ui.solo.status_line import status_line

FEWEST_MESSAGE_ROWS, MOST_MESSAGE_ROWS = 2, 5


class SoloScreen(PlayScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._map_top = 0

    def cell_at(self, x: int, y: int) -> int | None:
        return self._map.cell_at(x, y - self._map_top)

    def paint(self, width: int, height: int) -> list[Row]:
        ui, state, playing = self._ui, self._ui.state, self._ui.modes[0]
        if width < 1 or height < 1 or not isinstance(playing, SoloPlaying):
            return []
        if draw_with({} if ui.settings.ascii else state.symbols):
            self._map = MapView(state)
        spare = height - state.height - 1
        top = self._map_top = max(FEWEST_MESSAGE_ROWS, min(MOST_MESSAGE_ROWS, spare - 1))
        has_hint_row = spare > top
        map_height = max(0, min(state.height, height - top - 1))

        said = playing.messages.rows(width, top)
        rows = [
            *(fit(row, width) for row in [*said, *[Row()] * (top - len(said))]),
            *self._map.rows(width, map_height, ui.top.cursor(), self.flashes),
            fit(status_line(state, width), width),
        ]
        caption = [fit(text(" ") + row, width) for row in ui.top.caption(width - 1)]
        overlay(rows, [styled(row, theme.SELECTED) for row in caption], 0, 0)
        overlay(rows, self._alert(width), 0, top)
        hint = self._draw_dialog(rows, width, top, len(rows) - 1)
        if hint is None:
            hint = ui.top.hint(width)
        if has_hint_row:
            rows.append(fit(hint, width))
        elif hint and ui.top is not playing:
            rows[-1] = fit(hint, width)
        elif hint and len(said) < top:
            rows[top - 1] = fit(hint, width)
        return [*rows, *[fit([], width)] * (height - len(rows))][:height]
