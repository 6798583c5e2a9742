"""The overland drawn into a window: shrunk to fit it whole, or a part at full size."""

from rich.style import Style

from barrowdeep_client.state import sane_side
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.play.display.map_view import Look, joined, site_look
from barrowdeep_client.ui.play.display.shrinking import blocks
from barrowdeep_client.ui.rows import Row, glyph
from barrowdeep_protocol.frames import SiteView
from barrowdeep_protocol.replies import Atlas, TerrainView

Spot = tuple[int, int]
"""A column and a row of the window."""

_BLANK: Look = " ", theme.PLAIN


def _commonest(squares: list[int]) -> int:
    if len(squares) == 1:
        return squares[0]
    return max((index for index in squares if index >= 0), key=squares.count, default=-1)


class Chart:
    """The window shows `span` squares of the overland, starting from `origin`."""

    def __init__(
        self, atlas: Atlas, terrain: list[TerrainView], origin: Spot, span: Spot, size: Spot
    ) -> None:
        self.layout = origin, span, size
        self._atlas = atlas
        (self._left, self._top), (self._across, self._down), (self._width, self._height) = (
            self.layout
        )
        looks = {
            index: (glyph(each.glyph), theme.ink(each.colour, remembered=True))
            for index, each in enumerate(terrain)
        }
        # The wall that frames every floor is no part of the land.
        side = sane_side(atlas.width)
        land = [
            [-1, *atlas.terrain[y * side + 1 : (y + 1) * side - 1], -1]
            if 0 < y < atlas.height - 1
            else []
            for y in range(self._top, self._top + self._down)
        ]
        window = [row[self._left : self._left + self._across] for row in land]
        self._land = [
            [looks.get(_commonest(block), _BLANK) for block in row]
            for row in blocks(window, self._across, size)
        ]

    def rows(self, sites: list[SiteView], cursor: int) -> list[Row]:
        """Where names compete for room, the earlier site has it."""
        marks = {spot: site_look(s) for s in reversed(sites) if (spot := self._spot(s.cell))}
        if spot := self._spot(self._atlas.at):
            marks[spot] = "@", theme.PLAYER + theme.SITE
        if spot := self._spot(cursor):
            symbol, style = marks.get(spot) or self._land[spot[1]][spot[0]]
            marks[spot] = symbol, style + theme.CURSOR
        for site in sites:
            style = (
                theme.KEY if site.cell == cursor else theme.STRONG if site.visited else theme.PLAIN
            )
            marks |= self._label(site, style, marks)
        shown = [list(row) for row in self._land]
        for (x, y), look in marks.items():
            shown[y][x] = look
        return list(map(joined, shown))

    def _spot(self, cell: int) -> Spot | None:
        y, x = divmod(cell, max(1, self._atlas.width))
        x, y = x - self._left, y - self._top
        if 0 <= x < self._across and 0 <= y < self._down:
            return x * self._width // self._across, y * self._height // self._down
        return None

    def _label(self, site: SiteView, style: Style, taken: dict[Spot, Look]) -> dict[Spot, Look]:
        """Its name beside it, or else above or below; nothing if there is no room."""
        if not (spot := self._spot(site.cell)):
            return {}
        (x, y), name = spot, f" {site.name.removeprefix('The ')} "
        middle = max(0, min(x - len(name) // 2, self._width - len(name)))
        for start, row in ((x + 1, y), (x - len(name), y), (middle, y - 1), (middle, y + 1)):
            label = {(column, row): (glyph(c), style) for column, c in enumerate(name, start)}
            inside = 0 <= start <= self._width - len(name) and 0 <= row < self._height
            if inside and label.keys().isdisjoint(taken):
                return label
        return {}
