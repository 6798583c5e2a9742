"""Textual's POSIX driver, made to report Escape at once. Not to be imported on Windows.

Textual's own notices a lone Escape only when it next polls, up to 100 ms later, and takes Escape
with a quick `f` or `b` after it for a word movement.
"""

import codecs
import os
import re
import select
import signal

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

POLL_SECONDS = 0.1
SEQUENCE_SECONDS = 0.005
"""How long the rest of a sequence may lag behind its Escape."""
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O])")


class PromptEscapeDriver(LinuxDriver):
    _is_suspended = False

    def suspend_application_mode(self) -> None:
        self._is_suspended = True
        super().suspend_application_mode()

    def resume_application_mode(self) -> None:
        """Textual calls this on any SIGCONT. Starting twice loses the terminal's own settings."""
        if self._is_suspended:
            self._is_suspended = False
            super().resume_application_mode()

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            data = self._read(POLL_SECONDS)
            while data.endswith(b"\x1b") and (rest := self._read(SEQUENCE_SECONDS)):
                data += rest
            for number, piece in enumerate(_LONE_ESCAPE.split(decode(data))):
                if number:
                    self.process_message(events.Key("escape", "\x1b"))
                # Feeding nothing would tell the parser that the input has ended.
                for event in parser.feed(piece) if piece else ():
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _read(self, patience: float) -> bytes:
        if not select.select([self.fileno], [], [], patience)[0]:
            return b""
        data = os.read(self.fileno, 4096)
        if not data:
            # The terminal has gone, and a parent such as `make` does not pass the hang-up on.
            os.kill(os.getpid(), signal.SIGHUP)
            self.exit_event.wait()
        return data
