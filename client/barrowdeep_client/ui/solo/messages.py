"""The messages of the latest move, shown a page at a time above the map."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.log import MessageLog, Said
from barrowdeep_client.ui.rows import Row, length, text, wrap

_MORE = " --more--"


class Messages:
    def __init__(self, log: MessageLog) -> None:
        self._log = log
        self._earlier: list[Said] = []
        self._first = 0
        self._rest: int | None = None
        """The row that the next page begins at, if there is one."""

    def clear(self) -> None:
        if self._log.recent:
            self._earlier = list(self._log.recent)
        self._log.recent.clear()
        self._first, self._rest = 0, None

    def keep_last(self, count: int) -> None:
        while len(self._log.recent) > count:
            self._log.recent.popleft()
        self._first = 0

    def show_again(self) -> None:
        if not self._log.recent:
            self._log.recent.extend(self._earlier)
        self._first = 0

    def turn_page(self) -> bool:
        """Says whether there was another."""
        if self._rest is None:
            return False
        self._first, self._rest = self._rest, None
        return True

    def rows(self, width: int, height: int) -> list[Row]:
        rows = self._flowed(max(1, width - len(_MORE)))
        page, end = rows[self._first : self._first + height], self._first + height
        self._rest = end if end < len(rows) else None
        if page and self._rest:
            page[-1] = page[-1] + text(_MORE, theme.KEY)
        return page

    def _flowed(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for words, style in self._log.recent:
            for word in words.split():
                piece = text(word, style)
                if rows and length(rows[-1]) + 1 + length(piece) <= width:
                    rows[-1] = rows[-1] + text(" ", style) + piece
                else:
                    rows += wrap(word, width, style)
        return rows
