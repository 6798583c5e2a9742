"""Where the panel, the map, the log and any dialog go, in a window of any size."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.display import notices, panel
from barrowdeep_client.ui.play.display.map_view import MapView
from barrowdeep_client.ui.rows import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Row,
    centred,
    fit,
    framed,
    length,
    overlay,
    styled,
    text,
    wrap,
)
from barrowdeep_protocol.common import Colour

NARROWEST_WITH_PANEL = 60
TALLEST_LOG = 10


class PlayScreen:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._map = MapView(ui.state)
        self._map_left = 0
        self.flashes: dict[int, Colour] = {}

    def cell_at(self, x: int, y: int) -> int | None:
        return self._map.cell_at(x - self._map_left, y)

    def paint(self, width: int, height: int) -> list[Row]:
        ui = self._ui
        if width < 1 or height < 1:
            return []
        has_panel = width >= NARROWEST_WITH_PANEL
        main_width = width - panel.WIDTH - 1 if has_panel else width
        self._map_left = width - main_width
        log_height = min(height // 5, TALLEST_LOG)
        map_height = max(0, height - log_height - 2)

        # Without the panel, health takes the place of the rule: it must always be in sight.
        divider = (
            notices.divider(ui, main_width)
            if has_panel
            else panel.health_bar(ui.state.vitals, width)
        )
        log = ui.log.latest(main_width - 1, log_height)
        log += [Row()] * (log_height - len(log))
        rows = [
            *self._map.rows(main_width, map_height, ui.top.cursor(), self.flashes),
            divider,
            *(fit(text(" ") + row, main_width) for row in log),
        ]
        caption = [fit(text(" ") + row, main_width) for row in ui.top.caption(main_width - 1)]
        overlay(rows, [styled(row, theme.SELECTED) for row in caption], 0, map_height + 1)

        proposal = notices.proposal_notice(ui.state, main_width)
        overlay(rows, proposal, 0, map_height - len(proposal))
        alert = self._alert(main_width) + notices.boss_bars(ui.state, main_width)
        overlay(rows, alert, 0, 0)
        # A dialog leaves the panel and the log in sight, since the world goes on meanwhile.
        bottom = map_height + 1 if has_panel else map_height
        if has_panel and ui.top.covers_log:
            bottom = len(rows)
        hint = self._draw_dialog(rows, main_width, len(alert), bottom)
        if hint is None:
            hint = ui.top.hint(width)

        if has_panel:
            side = panel.panel_rows(ui, len(rows))
            edges = (text("├" if row is divider else "│", theme.BORDER) for row in rows)
            rows = [left + edge + row for left, edge, row in zip(side, edges, rows, strict=True)]
        return [*rows, fit(hint, width)][:height]

    def _alert(self, width: int) -> list[Row]:
        if outage := self._ui.session.outage:
            words = f"{outage} Reconnecting…"
        elif self._ui.state.paused:
            words = "The world is paused until the server can save it again."
        else:
            return []
        return [styled(centred(row, width), theme.ALERT) for row in wrap(words, width - 2)]

    def _draw_dialog(self, rows: list[Row], width: int, top: int, bottom: int) -> Row | None:
        """Returns what its border had no room for; None if there is no dialog."""
        mode = self._ui.top
        box = mode.box(max(1, width - FRAME_WIDTH), max(1, bottom - top - FRAME_HEIGHT))
        if box is None:
            return None
        hint = mode.hint(box.width)
        in_border = length(hint) <= box.width
        dialog = framed(box, hint if in_border else [])
        # Beside the health bar, and in a large window clear of the player in the middle.
        overlay(rows, dialog, 1 if box.width + FRAME_WIDTH < width else 0, top)
        return [] if in_border else hint
