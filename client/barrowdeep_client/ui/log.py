"""The message log: game text and chat, with repeats folded."""

from collections import deque
from dataclasses import dataclass, field

from msgspec.structs import replace
from rich.style import Style

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.rows import Row, text, wrap
from barrowdeep_protocol.frames import Tone
from barrowdeep_protocol.replies import Chat

KEPT_ENTRIES = 1000
LONGEST_ENTRY = 2000
KEPT_RECENT = 60
Said = tuple[str, Style]


@dataclass
class _Entry:
    words: str
    style: Style
    speaker: str = ""
    chat: Chat | None = field(default=None, compare=False)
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
        self.recent: deque[Said] = deque(maxlen=KEPT_RECENT)
        """Unfolded, for a screen that shows only what is new. That screen clears it."""
        self.correspondent: str | None = None
        """Who a reply goes to."""

    def add(self, words: str, tone: Tone = "plain") -> None:
        self._append(_Entry(words[:LONGEST_ENTRY], theme.TONES[tone]))

    def add_chat(self, chat: Chat, listener: str) -> None:
        fresh = replace(chat, old=False)
        # A server repeats the latest talk to each new link.
        if chat.old and any(entry.chat == fresh for entry in self._entries):
            return
        label = "" if chat.channel == "world" else f"[{chat.channel}] "
        if chat.channel == "private" and chat.speaker == listener:
            label = f"[to {chat.to}] "
            self.correspondent = self.correspondent or chat.to
        elif chat.channel == "private":
            self.correspondent = chat.speaker or self.correspondent
        speaker = "*** " if chat.speaker is None else f"<{chat.speaker}> "
        lead = "(earlier) " * chat.old + label + speaker
        style = theme.MUTED if chat.old else theme.CHAT
        self._append(_Entry(chat.text[:LONGEST_ENTRY], style, lead, fresh))

    def speakers(self) -> set[str]:
        return {e.chat.speaker for e in self._entries if e.chat and e.chat.speaker}

    def clear(self) -> None:
        self._entries.clear()
        self.recent.clear()
        self.correspondent = None

    def rows(self, width: int, containing: str = "") -> list[Row]:
        wanted = containing.casefold()
        found = (e for e in self._entries if wanted in (e.speaker + e.words).casefold())
        return [row for entry in found for row in entry.rows(width)]

    def latest(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for entry in reversed(self._entries):
            if len(rows) >= height:
                break
            rows[:0] = entry.rows(width)
        return rows[max(0, len(rows) - height) :]

    def _append(self, entry: _Entry) -> None:
        self.recent.append((entry.speaker + entry.words, entry.style))
        if self._entries and self._entries[-1] == entry:
            self._entries[-1].times += 1
        else:
            self._entries.append(entry)
