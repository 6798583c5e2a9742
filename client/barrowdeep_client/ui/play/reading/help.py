"""The help screen: a little advice, and every key in use."""

from itertools import zip_longest

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import TABLE_IN_USE, key_for, keys_of
from barrowdeep_client.ui.reader import Reader
from barrowdeep_client.ui.rows import (
    Row,
    crop,
    fit,
    length,
    text,
    wrap,
)

HELP_COLUMN = 25


class Help(Reader):
    title = "Keys"
    width = 3 * (HELP_COLUMN + 2)

    def rows(self, width: int) -> list[Row]:
        columns: list[list[Row]] = [[] for _ in range(max(1, (width + 2) // (HELP_COLUMN + 2)))]
        for heading, bindings in TABLE_IN_USE.items():
            keys = [text(keys_of(binding), theme.KEY) for binding in bindings]
            indent = max(map(length, keys)) + 1
            rows = [fit(k, indent) + text(b.meaning) for k, b in zip(keys, bindings, strict=True)]
            min(columns, key=len).extend([text(heading, theme.HEADING), *rows, []])
        table = [
            [segment for row in across for segment in fit(row, HELP_COLUMN + 2)]
            for across in zip_longest(*columns, fillvalue=Row())
        ]
        advice = (
            "Walk into a monster to attack it, a door to open it, or a shop to trade. "
            f"Press {key_for('look')}, then Tab, to see what things are. "
            f"Leave a town by its gate with {key_for('ascend')} to find other dungeons. "
            "An underlined monster has not noticed you. Click to walk, right-click to look. "
            f"The world does not wait for menus, but {key_for('heal')} and {key_for('escape')} "
            "work inside them."
        )
        if self.state.solo:
            advice = (
                "Nothing moves until you do. Treasure and trying unknown things bring experience, "
                "and killing brings none. A monster in lower case has not noticed you: creep by, "
                "or strike it hard. Wounds close only when bound. Never stay long on one floor."
            )
        return [*wrap(advice, width, theme.MUTED), [], *(crop(row, 0, width) for row in table[:-1])]
