"""The backdrop for everything before play."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.rows import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Row,
    centred,
    framed,
    text,
    wrap,
)

BANNER = (
    "┳┓ ┏┓ ┳┓ ┳┓ ┏┓ ┓ ┏ ┳┓ ┏┓ ┏┓ ┏┓",
    "┣┫ ┣┫ ┣┫ ┣┫ ┃┃ ┃┃┃ ┃┃ ┣  ┣  ┣┛",
    "┻┛ ┛┗ ┛┗ ┛┗ ┗┛ ┗┻┛ ┻┛ ┗┛ ┗┛ ┻ ",
)
PROBLEM_HEIGHT = 2


def paint_lobby(ui: Ui, width: int, height: int) -> list[Row]:
    problem = f"{ui.session.outage} Reconnecting…" if ui.session.outage else ui.problem
    beneath = wrap(problem, min(width, 76), theme.BAD)
    # Room is kept for a problem, so that the form does not jump when there is one.
    beneath += [[]] * (PROBLEM_HEIGHT - len(beneath))

    box = ui.top.box(max(1, width - FRAME_WIDTH), max(1, height - FRAME_HEIGHT - len(beneath)))
    rows = (framed(box, ui.top.hint(box.width)) if box else []) + beneath
    banner = [text(line, theme.HEADING) for line in BANNER if not ui.settings.ascii]
    banner += [text(f"Barrowdeep at {ui.session.address}", theme.MUTED), []]
    if len(banner) + len(rows) <= height:
        rows = banner + rows
    rows = [[]] * ((height - len(rows)) // 2) + rows
    return [centred(row, width) for row in (rows + [[]] * height)[:height]]
