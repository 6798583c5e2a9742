"""The world map: where things are, and quick travel to those visited."""

from barrowdeep_client.state import sane_side
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import direction_of
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.atlas.chart import Chart, Spot
from barrowdeep_client.ui.play.atlas.travel import obstacle
from barrowdeep_client.ui.play.display.map_view import centred_on
from barrowdeep_client.ui.rows import Box, Row, icon, key_hints, spread, text
from barrowdeep_client.ui.wording import sentence_case
from barrowdeep_protocol.commands import Travel
from barrowdeep_protocol.common import STEPS, Direction
from barrowdeep_protocol.frames import SiteView
from barrowdeep_protocol.replies import Atlas

NARROWEST = 54
_CYCLE = {" ": 1, "backspace": -1}


class WorldMap(Mode):
    """The cursor hops between places on the whole map, and goes by squares when zoomed in."""

    def __init__(self, ui: Ui, atlas: Atlas) -> None:
        super().__init__(ui)
        self._atlas = atlas
        self._extent = sane_side(atlas.width), sane_side(atlas.height)
        self._cursor = atlas.at
        self._zoomed = False
        self._chart: Chart | None = None

    def press(self, key: str) -> None:
        if direction := direction_of(key):
            self._cursor = self._step(direction) if self._zoomed else self._hop(direction)
        elif key in _CYCLE:
            self._cycle(_CYCLE[key])
        elif key == "z":
            self._zoomed = not self._zoomed
        elif key == "enter" and (goal := self._goal()):
            self.ui.act(Travel(goal.place))

    def box(self, width: int, height: int) -> Box:
        dungeons = {dungeon.id for dungeon in self._atlas.dungeons}
        sites = sorted(
            self._atlas.sites, key=lambda site: (site.cell != self._cursor, site.place in dungeons)
        )
        width = min(width, max(NARROWEST, self._extent[0]))
        rows = self._chart_for(width, max(1, height - 1)).rows(sites, self._cursor)
        you = text("@", theme.PLAYER) + text(" you", theme.MUTED)
        return Box("World map", width, [*rows, self._caption(width)], you)

    def hint(self, width: int) -> Row:
        return key_hints(
            *([("Enter", "travel")] if self._goal() else []),
            ("direction", "move" if self._zoomed else "choose"),
            ("Space", "next"),
            ("z", "zoom"),
            ("Tab", "dungeons"),
            ("Esc", "close"),
        )

    def _chart_for(self, width: int, height: int) -> Chart:
        (across, down), (x, y) = self._extent, self._xy(self._cursor)
        size = min(width, across), min(height, down)
        origin = centred_on(x, size[0], across), centred_on(y, size[1], down)
        layout = (origin, size, size) if self._zoomed else ((0, 0), self._extent, size)
        # Shrinking the land is too slow to do again for every frame from the server.
        if self._chart is None or self._chart.layout != layout:
            self._chart = Chart(self._atlas, self.state.terrain, *layout)
        return self._chart

    def _caption(self, width: int) -> Row:
        here = "you are here" if self.state.on_surface else "where you went in"
        remark = here if self._cursor == self._atlas.at else ""
        if site := self._site():
            subject = icon(site.glyph, site.colour) + text(site.name, theme.STRONG)
            remark = remark or self._obstacle(site) or "visited"
        else:
            subject = text(sentence_case(self._land_name()), theme.STRONG)
        return spread(subject, text(remark, theme.GOOD if self._goal() else theme.MUTED), width)

    def _land_name(self) -> str:
        squares, terrain = self._atlas.terrain, self.state.terrain
        index = squares[self._cursor] if 0 <= self._cursor < len(squares) else -1
        return terrain[index].name if 0 <= index < len(terrain) else ""

    def _site(self) -> SiteView | None:
        return next((site for site in self._atlas.sites if site.cell == self._cursor), None)

    def _goal(self) -> SiteView | None:
        site = self._site()
        return site if site and not self._obstacle(site) else None

    def _obstacle(self, site: SiteView) -> str | None:
        town = all(dungeon.id != site.place for dungeon in self._atlas.dungeons)
        return obstacle(self.state, visited=site.visited, town=town)

    def _stops(self) -> list[int]:
        """From west to east."""
        return sorted({self._atlas.at, *(site.cell for site in self._atlas.sites)}, key=self._xy)

    def _cycle(self, step: int) -> None:
        stops = sorted({*self._stops(), self._cursor}, key=self._xy)
        self._cursor = stops[(stops.index(self._cursor) + step) % len(stops)]

    def _hop(self, direction: Direction) -> int:
        (from_x, from_y), (dx, dy) = self._xy(self._cursor), STEPS[direction]
        costs = {}
        for cell in self._stops():
            x, y = self._xy(cell)
            # A square is about twice as tall on the screen as it is wide.
            x, y = x - from_x, 2 * (y - from_y)
            if (ahead := x * dx + y * dy) > 0:
                costs[cell] = ahead + 2 * abs(x * dy - y * dx)
        return min(costs, key=costs.__getitem__, default=self._cursor)

    def _step(self, direction: Direction) -> int:
        (x, y), (dx, dy), (across, down) = self._xy(self._cursor), STEPS[direction], self._extent
        return max(0, min(y + dy, down - 1)) * across + max(0, min(x + dx, across - 1))

    def _xy(self, cell: int) -> Spot:
        y, x = divmod(cell, self._extent[0])
        return x, y
