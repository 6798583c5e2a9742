"""The overland drawn into a window: shrunk to fit it whole, or a part at full size."""

from collections import Counter

from rich.style import Style

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.play.display.map_view import Look, joined, site_look
from barrowdeep_client.ui.rows import Row, glyph
from barrowdeep_protocol.frames import SiteView
from barrowdeep_protocol.replies import Atlas, TerrainView

Spot = tuple[int, int]
"""A column and a row of the window."""

_BLANK: Look = " ", theme.PLAIN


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
        looks = [(glyph(each.glyph), theme.ink(each.colour, remembered=True)) for each in terrain]
        squares: dict[Spot, Counter[int]] = {}
        for cell, index in enumerate(atlas.terrain):
            # The wall that frames every floor is no part of the land.
            y, x = divmod(cell, max(1, atlas.width))
            inland = 0 < x < atlas.width - 1 and 0 < y < atlas.height - 1
            if inland and (spot := self._spot(cell)) and 0 <= index < len(looks):
                squares.setdefault(spot, Counter())[index] += 1
        self._land = {spot: looks[seen.most_common(1)[0][0]] for spot, seen in squares.items()}

    def rows(self, sites: list[SiteView], cursor: int) -> list[Row]:
        """Where names compete for room, the earlier site has it."""
        marks = {spot: site_look(s) for s in reversed(sites) if (spot := self._spot(s.cell))}
        if spot := self._spot(self._atlas.at):
            marks[spot] = "@", theme.PLAYER + theme.SITE
        if spot := self._spot(cursor):
            symbol, style = marks.get(spot) or self._land.get(spot, _BLANK)
            marks[spot] = symbol, style + theme.CURSOR
        for site in sites:
            style = (
                theme.KEY if site.cell == cursor else theme.STRONG if site.visited else theme.PLAIN
            )
            marks |= self._label(site, style, marks)
        shown = self._land | marks
        return [
            joined([shown.get((x, y), _BLANK) for x in range(self._width)])
            for y in range(self._height)
        ]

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
