"""The server's answers to questions, laid out to be read."""

from itertools import zip_longest

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.reader import Reader
from barrowdeep_client.ui.rows import (
    Row,
    fit,
    length,
    spread,
    text,
    wrap,
)
from barrowdeep_client.ui.wording import ASKING, calling, sentence_case, whereabouts
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.replies import Error, Page, Section, Who
from barrowdeep_protocol.requests import AskItem, AskMonster, Request


def ask_about_item(ui: Ui, item: int) -> None:
    ui.open(Answer(ui, AskItem(item)))


def ask_about_monster(ui: Ui, kind: str) -> None:
    ui.open(Answer(ui, AskMonster(kind)))


class Answer(Reader):
    """Opens at once, and is filled in when the server replies to `question`."""

    def __init__(self, ui: Ui, question: Request) -> None:
        super().__init__(ui)
        self._reply: Page | Who | None = None
        self._laid_out: dict[int, list[Row]] = {}
        """By width. Every frame from the server redraws it, and a reply may be very long."""
        ui.session.send(question)

    def receive(self, message: ServerMessage) -> None:
        if isinstance(message, Page | Who):
            self._laid_out.clear()
        match message:
            case Page():
                self._reply, self.title = message, sentence_case(message.title)
            case Who():
                self._reply, self.title = message, f"Online: {len(message.players)}"
            case Error() if self._reply is None:
                self.close()

    def stale(self) -> bool:
        return self._reply is None and self.ui.session.outage is not None

    def rows(self, width: int) -> list[Row]:
        if width not in self._laid_out:
            self._laid_out = {width: self._lay_out(width)}
        return self._laid_out[width]

    def _lay_out(self, width: int) -> list[Row]:
        match self._reply:
            case Page(sections=sections):
                return _spaced([_section(section, width) for section in sections])
            case Who() as who:
                return _players(who, width)
        return [text(ASKING, theme.MUTED)]


def _spaced(blocks: list[list[Row]]) -> list[Row]:
    return [row for block in blocks if block for row in (Row(), *block)][1:]


def _section(section: Section, width: int) -> list[Row]:
    rows = [text(section.heading, theme.HEADING)] if section.heading else []
    labels = [text(f"{label}  ", theme.MUTED) for label, _ in section.rows]
    indent = max(map(length, labels), default=0)
    pairs = [(fit(label, indent), row[1]) for label, row in zip(labels, section.rows, strict=True)]
    figures = [label + text(value) for label, value in pairs]
    half = (len(figures) + 1) // 2
    split = max([width // 2, *(length(row) + 2 for row in figures[:half])])
    if len(figures) > 3 and all(split + length(row) <= width for row in figures[half:]):
        # Two columns, so that a character sheet nearly fits a small window.
        halves = zip_longest(figures[:half], figures[half:], fillvalue=Row())
        rows += [fit(left, split) + right for left, right in halves]
    else:
        rows += [row for label, value in pairs for row in wrap(value, width, lead=label)]
    return rows + [row for paragraph in section.text for row in wrap(paragraph, width)]


def _players(who: Who, width: int) -> list[Row]:
    rows = []
    for player in who.players:
        honour = text(f", {player.honour}", theme.GOLD) if player.honour else []
        name = text(player.name, theme.STRONG) + honour
        left = name + text(f", {calling(player)}")
        if length(left) > width:
            rows.append(name)
            left = text(f"  {calling(player)}")
        right = text(whereabouts(player), theme.MUTED)
        if (gap := width - length(left + right)) > 0:
            rows.append(left + text(" " * gap) + right)
        else:
            rows += [left, spread([], right, width)]
    return rows
