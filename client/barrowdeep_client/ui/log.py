"""The message log: game text and chat, with repeats folded."""

from collections import deque
from dataclasses import dataclass, field

from rich.style import Style

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.rows import Row, text, wrap
from barrowdeep_protocol.frames import Tone
from barrowdeep_protocol.replies import Chat

KEPT_ENTRIES = 1000


@dataclass
class _Entry:
    words: str
    style: Style
    speaker: str = ""
    times: int = field(default=1, compare=False)
    _wrapped: tuple[int, int, list[Row]] = field(default=(0, 0, []), compare=False)

    def rows(self, width: int) -> list[Row]:
        # The history screen asks for every entry at every frame.
        if self._wrapped[:2] != (width, self.times):
            words = self.words if self.times == 1 else f"{self.words} x{self.times}"
            lead = text(self.speaker, theme.SPEAKER)
            self._wrapped = width, self.times, wrap(words, width, self.style, lead)
        return self._wrapped[2]


class MessageLog:
    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=KEPT_ENTRIES)

    def add(self, words: str, tone: Tone = "plain") -> None:
        self._append(_Entry(words, theme.TONES[tone]))

    def add_chat(self, chat: Chat) -> None:
        speaker = "*** " if chat.speaker is None else f"<{chat.speaker}> "
        self._append(_Entry(chat.text, theme.CHAT, speaker))

    def clear(self) -> None:
        self._entries.clear()

    def rows(self, width: int) -> list[Row]:
        return [row for entry in self._entries for row in entry.rows(width)]

    def latest(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for entry in reversed(self._entries):
            if len(rows) >= height:
                break
            rows[:0] = entry.rows(width)
        return rows[max(0, len(rows) - height) :]

    def _append(self, entry: _Entry) -> None:
        if self._entries and self._entries[-1] == entry:
            self._entries[-1].times += 1
        else:
            self._entries.append(entry)
