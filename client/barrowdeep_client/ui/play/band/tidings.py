"""News too great for a log of four lines."""

from itertools import dropwhile

from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Box, Row, key_hints, wrap
from barrowdeep_protocol.frames import Frame, Line


def show_tidings(ui: Ui, frame: Frame) -> None:
    """A grave line, and those that came of it."""
    lines = list(dropwhile(lambda line: not line.grave, frame.lines or ()))
    if lines and ui.state.band:
        ui.open(Tidings(ui, lines))


class Tidings(Mode):
    covers_log = True

    def __init__(self, ui: Ui, lines: list[Line]) -> None:
        super().__init__(ui)
        self._lines = lines

    def press(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.close()

    def box(self, width: int, height: int) -> Box:
        width = min(width, 56)
        first, *rest = (wrap(line.text, width) for line in self._lines)
        rows = [*first, *[Row()] * bool(rest), *(row for wrapped in rest for row in wrapped)]
        return Box("Tidings", width, rows[:height])

    def hint(self, width: int) -> Row:
        return key_hints(("Enter", "go on"))
