"""A program in a pseudo-terminal, and the screen that a person would see."""

import os
import select
import signal
import subprocess
import termios
import threading
import time
from contextlib import suppress

import pyte

from tests.support.server import DEADLINE, environment

ENTER, CTRL_C, CTRL_N = "\r", "\x03", "\x0e"

# What a full-screen program turns on, and what turns it off again.
_MODES = {
    b"\x1b[?1049h": b"\x1b[?1049l",
    b"\x1b[?25l": b"\x1b[?25h",
    b"\x1b[?1000h": b"\x1b[?1000l",
}


class Terminal:
    def __init__(self, arguments, **variables):
        self._ours, self._theirs = os.openpty()
        termios.tcsetwinsize(self._theirs, (24, 80))
        self._settings = termios.tcgetattr(self._theirs)
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._written = b""
        self._lock = threading.Lock()
        self._closing = False
        variables = environment(TERM="xterm-256color", **variables)
        for size in ("COLUMNS", "LINES"):
            variables.pop(size, None)
        self.process = subprocess.Popen(
            arguments,
            env=variables,
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            start_new_session=True,
        )
        # A program whose output nobody reads comes to a halt.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while not self._closing:
            if select.select([self._ours], [], [], 0.05)[0]:
                data = os.read(self._ours, 65536)
                with self._lock:
                    self._written += data
                    self._stream.feed(data)

    @property
    def rows(self):
        with self._lock:
            return self._screen.display

    @property
    def cells(self):
        """Each character with its colours, by row."""
        with self._lock:
            screen = self._screen
            return [
                [screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)
            ]

    def shows(self, words):
        return any(words in row for row in self.rows)

    def until(self, condition):
        deadline = time.monotonic() + DEADLINE
        while not (result := condition()):
            assert time.monotonic() < deadline, "\n".join(["The screen stayed at:", *self.rows])
            time.sleep(0.02)
        return result

    def expect(self, words):
        self.until(lambda: self.shows(words))

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def resize(self, width, height):
        with self._lock:
            self._screen.resize(height, width)
        termios.tcsetwinsize(self._theirs, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    def is_restored(self):
        written = self._written
        return termios.tcgetattr(self._theirs) == self._settings and all(
            0 <= written.rfind(on) < written.rfind(off) for on, off in _MODES.items()
        )

    def exit_status(self):
        status = self.process.wait(DEADLINE)
        self.until(self.is_restored)
        assert b"Traceback" not in self._written
        return status

    def vanish(self):
        """As when its window is closed, but with no signal."""
        self._closing = True
        self._reader.join()
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self._ours)

    def close(self):
        if self.process.poll() is None:
            # The group is the one made for it above, and holds any client that it started.
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self._closing = True
        self._reader.join()
        os.close(self._ours)
        os.close(self._theirs)
