"""The chat line, and where what is typed in it goes."""

import re

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.rows import Row, key_hints, length, text
from barrowdeep_protocol.common import Channel
from barrowdeep_protocol.requests import MAX_CHAT, Say

_SIGNS: dict[str, Channel] = {"*": "world", "#": "floor", "!": "party", "+": "private"}
# A name begins with a letter, which spares "12:30"; and "https://" is nobody's.
_NAME = re.compile(r"[^\W\d_][\w'-]{0,63}")


class ChatLine(Mode):
    takes_text = True

    def __init__(self, ui: Ui, to: str | None = None) -> None:
        super().__init__(ui)
        self._editor = LineEditor(MAX_CHAT)
        # Fixed now, so that a whisper which arrives meanwhile cannot redirect the reply.
        self._correspondent = to or ui.log.correspondent
        self._channel: Channel = "private" if to else ui.channel

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            channels: list[Channel] = ["world", "floor", "party"]
            if self._correspondent:
                channels.append("private")
            step = 1 if key == "tab" else -1
            self._channel = channels[(channels.index(self._channel) + step) % len(channels)]
        elif key == "enter":
            self._send()
        else:
            self._editor.press(key)
            super().press(key)

    def paste(self, words: str) -> None:
        self._editor.insert(words)

    def footnote(self) -> Row:
        return key_hints(
            ("Tab", "channel"),
            ("#:", "floor"),
            ("!:", "party"),
            ("Name:", "private"),
            ("+:", "reply"),
        )

    def hint(self, width: int) -> Row:
        say = self._addressed()
        audience = (say.to or "nobody") if say.channel == "private" else say.channel
        question = text(f"Say to {audience}: ", theme.HEADING)
        return question + self._editor.row(width - length(question))

    def _addressed(self) -> Say:
        typed = self._editor.value.strip()
        prefix, colon, words = typed.partition(":")
        if colon and not words.startswith("//"):
            known = {name.casefold() for name in self._acquaintances()}
            if prefix not in _SIGNS and (_NAME.fullmatch(prefix) or prefix.casefold() in known):
                return Say(words.strip(), "private", prefix)
            if prefix in _SIGNS:
                return self._on(_SIGNS[prefix], words.strip())
        return self._on(self._channel, typed)

    def _on(self, channel: Channel, words: str) -> Say:
        return Say(words, channel, self._correspondent if channel == "private" else None)

    def _acquaintances(self) -> set[str]:
        members = self.state.party.members if self.state.party else []
        near = (
            it.name for it in self.state.actors.values() if it.kind is None and not it.companion
        )
        return {*self.ui.log.speakers(), *near, *(member.name for member in members)}

    def _send(self) -> None:
        ui, say = self.ui, self._addressed()
        if not say.text:
            self.close()
        elif ui.session.outage:
            ui.log.add("That was not sent: there is no connection.", "warning")
        elif say.channel == "private" and not say.to:
            ui.log.add("Nobody has written to you yet: begin with Name: instead.", "notice")
        else:
            if self._channel != "private":
                ui.channel = self._channel
            ui.act(say)
