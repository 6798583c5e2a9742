"""The whole floor on one screen."""

from barrowdeep_client.state import LANDMARKS
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import action_of
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.display.map_view import Look, joined, occupant_looks
from barrowdeep_client.ui.play.display.shrinking import blocks
from barrowdeep_client.ui.rows import Box, Row, centred, glyph, key_hints
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame

_WALL, _GROUND, _LANDMARK, _OCCUPANT, _PLAYER = (rank << 24 for rank in range(5))
"""From the least telling, with room between for every look of each."""


class Overview(Mode):
    """All that is known of the floor, shrunk. Of the squares in a spot, the most telling shows."""

    covers_log = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._drawn: tuple[tuple[int, int], list[Row]] | None = None

    def receive(self, message: ServerMessage) -> None:
        if isinstance(message, Frame):
            self._drawn = None

    def press(self, key: str) -> None:
        if key in ("escape", "enter") or action_of(key) == "overview":
            self.close()

    def box(self, width: int, height: int) -> Box:
        size = min(width, max(20, self.state.width)), min(height, self.state.height)
        if self._drawn is None or self._drawn[0] != size:
            self._drawn = size, self._draw(*size)
        return Box("This floor", size[0], self._drawn[1])

    def hint(self, width: int) -> Row:
        return key_hints(("Esc", "close"))

    def _draw(self, width: int, height: int) -> list[Row]:
        squares, looks = self._ranked_squares()
        across = max(1, self.state.width)
        rows = [squares[start : start + across] for start in range(0, len(squares), across)]
        # Only the part that is known, so that a floor half explored is shrunk half as much.
        ys = [y for y, row in enumerate(rows) if any(row)]
        xs = [x for x, column in enumerate(zip(*rows, strict=True)) if any(column)]
        if not ys:
            return []
        known = [row[xs[0] : xs[-1] + 1] for row in rows[ys[0] : ys[-1] + 1]]
        size = min(width, len(known[0])), min(height, len(known))
        drawn = [
            centred(joined([looks[max(block)] for block in row]), width)
            for row in blocks(known, len(known[0]), size)
        ]
        return ([Row()] * ((height - len(drawn)) // 2) + drawn + [Row()] * height)[:height]

    def _ranked_squares(self) -> tuple[list[int], dict[int, Look]]:
        """A number for each square, greater the more telling it is, and how each number looks."""
        state = self.state
        looks: dict[int, Look] = {0: (" ", theme.PLAIN)}

        def number(rank: int, look: Look) -> int:
            looks[key := rank + len(looks)] = look
            return key

        terrain = {
            index: number(
                _LANDMARK if each.feature in LANDMARKS else _GROUND if each.passable else _WALL,
                (glyph(each.glyph), theme.ink(each.colour)),
            )
            for index, each in enumerate(state.terrain)
            if index
        }
        squares = [terrain.get(value >> 1, 0) for value in state.cells]
        for cell, look in occupant_looks(state).items():
            rank = _PLAYER if cell == state.at else _GROUND if cell in state.piles else _OCCUPANT
            if 0 <= cell < len(squares):
                squares[cell] = max(squares[cell], number(rank, look))
        return squares, looks
