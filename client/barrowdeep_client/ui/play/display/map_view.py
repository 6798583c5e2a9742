"""The part of the floor that is on the screen."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from barrowdeep_client.state import UNKNOWN, GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.play.display.panel import in_peril
from barrowdeep_client.ui.rows import Row, fit, glyph, text
from barrowdeep_protocol.common import Colour
from barrowdeep_protocol.frames import ActorView, SiteView

Look = tuple[str, Style]


class MapView:
    """Keeps each row it has drawn until the state says that it changed, or the view scrolls."""

    def __init__(self, state: GameState) -> None:
        self._state = state
        self._cells: list[int] | None = None
        self._terrain_looks: dict[int, Look] = {}
        self._drawn: dict[int, Row] = {}
        self._left = self._top = self._width = self._height = 0

    def rows(
        self, width: int, height: int, cursor: int | None, flashes: dict[int, Colour]
    ) -> list[Row]:
        state = self._state
        self._follow(state.at if cursor is None else cursor, width, height)
        occupants = self._occupants(flashes)
        # The player's colour and the cursor change without the server saying so.
        volatile = {state.xy(cell)[1] for cell in (state.at, cursor, *flashes) if cell is not None}
        for y in state.changed_rows | volatile:
            self._drawn.pop(y, None)
        state.changed_rows.clear()
        state.changed_rows.update(volatile)
        if cursor is not None:
            x, y = state.xy(cursor)
            symbol, style = occupants.get(y, {}).get(x) or self._terrain_look(cursor)
            occupants.setdefault(y, {})[x] = symbol, style + Style(reverse=not style.reverse)

        shown = range(self._top, self._top + height)
        for y in shown:
            if y not in self._drawn:
                self._drawn[y] = self._draw(y, occupants.get(y, {}))
        return [self._drawn[y] for y in shown]

    def cell_at(self, column: int, row: int) -> int | None:
        """The square last drawn at that spot of the view."""
        state, x, y = self._state, self._left + column, self._top + row
        in_window = 0 <= column < self._width and 0 <= row < self._height
        on_floor = 0 <= x < state.width and 0 <= y < state.height
        return y * state.width + x if in_window and on_floor else None

    def _follow(self, cell: int, width: int, height: int) -> None:
        state = self._state
        x, y = state.xy(cell)
        afresh = state.cells is not self._cells or (width, height) != (self._width, self._height)
        left = _scrolled(None if afresh else self._left, x, width, state.width)
        self._top = _scrolled(None if afresh else self._top, y, height, state.height)
        if afresh or left != self._left:
            self._drawn.clear()
        if afresh:
            self._terrain_looks = {
                2 * index + lit: (
                    glyph(terrain.glyph),
                    theme.ink(terrain.colour, remembered=not lit),
                )
                for index, terrain in enumerate(state.terrain)
                for lit in (0, 1)
            }
        self._cells, self._left, self._width, self._height = state.cells, left, width, height

    def _occupants(self, flashes: dict[int, Colour]) -> dict[int, dict[int, Look]]:
        """What hides the terrain, by row and then column."""
        state = self._state
        looks = occupant_looks(state)
        for cell, colour in flashes.items():
            # Whoever is struck stays in sight.
            struck = cell == state.at or state.actor_at(cell)
            style = theme.ink(colour) + theme.UNIQUE
            looks[cell] = (looks[cell][0], style + theme.CURSOR) if struck else ("*", style)
        by_row: dict[int, dict[int, Look]] = {}
        for cell, look in looks.items():
            x, y = state.xy(cell)
            by_row.setdefault(y, {})[x] = look
        return by_row

    def _terrain_look(self, cell: int) -> Look:
        cells = self._state.cells
        return self._terrain_looks.get(cells[cell], _BLANK) if 0 <= cell < len(cells) else _BLANK

    def _draw(self, y: int, occupants: dict[int, Look]) -> Row:
        state = self._state
        if not 0 <= y < state.height:
            return fit([], self._width)
        first, end = max(0, self._left), min(state.width, self._left + self._width)
        values = state.cells[y * state.width + first : y * state.width + end]
        looks = [self._terrain_looks.get(value, _BLANK) for value in values]
        for x, look in occupants.items():
            if first <= x < end:
                looks[x - first] = look
        return fit(text(" " * (first - self._left)) + joined(looks), self._width)


_BLANK: Look = UNKNOWN.glyph, theme.PLAIN


def occupant_looks(state: GameState) -> dict[int, Look]:
    looks = {cell: site_look(site) for cell, site in state.sites.items()}
    looks |= {
        cell: (glyph(pile.glyph), theme.ink(pile.colour, remembered=not state.in_view(cell)))
        for cell, pile in state.piles.items()
    }
    for member in state.party.members if state.party else ():
        if member.cell is not None:
            looks[member.cell] = "@", theme.ALLY_UNSEEN
    looks |= {actor.cell: _actor_look(actor, state.solo) for actor in state.actors.values()}
    style = theme.PLAYER_IN_PERIL if in_peril(state.vitals) else theme.PLAYER
    looks[state.at] = "@", style + theme.GHOST if state.ghost else style
    return looks


def site_look(site: SiteView) -> Look:
    return glyph(site.glyph), theme.ink(site.colour) + theme.SITE


def joined(looks: list[Look]) -> Row:
    """Squares side by side as a row, with like ones in one segment."""
    return [Segment(symbol * len(list(run)), style) for (symbol, style), run in groupby(looks)]


def _actor_look(actor: ActorView, solo: bool) -> Look:
    style = theme.ALLY if actor.ally else theme.ink(actor.colour)
    if actor.ghost:
        style += theme.GHOST
    if actor.unique:
        style += theme.UNIQUE
    if actor.unaware and solo:
        # All its monsters are capitals.
        return glyph(actor.glyph.lower()), style
    if actor.unaware:
        style += theme.UNAWARE
    return glyph(actor.glyph), style


def _scrolled(start: int | None, focus: int, window: int, extent: int) -> int:
    """Where the window begins along one axis; below 0 to centre a floor smaller than it."""
    if extent <= window:
        return -((window - extent) // 2)
    # Jumping only near the edge keeps the map still, and most steps to a few changed rows.
    margin = window // 3 if window < 30 else min(window // 4, 24)
    if start is None or not start + margin <= focus < start + window - margin:
        return centred_on(focus, window, extent)
    return max(0, min(start, extent - window))


def centred_on(focus: int, window: int, extent: int) -> int:
    """Where a window begins that has `focus` as near its middle as the edges allow."""
    return max(0, min(focus - window // 2, extent - window))
