"""The server's log: JSON lines in a file of bounded size, and text or JSON on standard error.

A record whose arguments are one mapping, as in `log.info("%(account)s left", {...})`, has them as
fields. Never log a password, a token, an invitation or anything said in chat.
"""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler

from barrowdeep.cli.settings import Settings
from barrowdeep.net.limits import Allowance
from barrowdeep_protocol.text import printable

FILE_NAME = "server.log"
FILE_BYTES = 5 * 2**20
OLD_FILES = 2
LINES_AT_ONCE, LINES_A_SECOND = 100, 1.0
"""From each statement that logs."""
_LONGEST_MESSAGE = 2000


def _message(record: logging.LogRecord) -> str:
    return record.getMessage()[:_LONGEST_MESSAGE]


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
        }
        if isinstance(record.args, Mapping):
            line |= {name: value for name, value in record.args.items() if name not in line}
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        if skipped := getattr(record, "skipped", 0):
            line["skipped"] = skipped
        return json.dumps(line, default=str)


class Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        skipped = getattr(record, "skipped", 0)
        words = printable(_message(record).replace("\n", " "))
        words += f" ({skipped} like it were left out)" * bool(skipped)
        return f"{self.formatTime(record)} {record.levelname} {words}"


class Outlet(logging.Handler):
    """Holds each statement to a rate, so that a flood neither fills a disk nor buries the rest."""

    def __init__(self, settings: Settings, to_terminal: bool) -> None:
        super().__init__()
        self._file = RotatingFileHandler(
            settings.data / FILE_NAME, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8"
        )
        self._file.setFormatter(JsonLines())
        self.terminal = logging.StreamHandler() if to_terminal else None
        self._allowances: defaultdict[tuple[str, int], Allowance] = defaultdict(
            lambda: Allowance(LINES_A_SECOND, LINES_AT_ONCE)
        )
        self._skipped: Counter[tuple[str, int]] = Counter()

    def emit(self, record: logging.LogRecord) -> None:
        statement = record.pathname, record.lineno
        if not self._allowances[statement].take():
            self._skipped[statement] += 1
            return
        record.skipped = self._skipped.pop(statement, 0)
        self._file.emit(record)
        if self.terminal:
            self.terminal.emit(record)

    def close(self) -> None:
        self._file.close()
        super().close()


def start_logging(settings: Settings, to_terminal: bool) -> None:
    logging.basicConfig(handlers=[Outlet(settings, to_terminal)])
    logging.getLogger("numba").setLevel(logging.WARNING)
    adjust_logging(settings)


def adjust_logging(settings: Settings) -> None:
    logging.root.setLevel(settings.log_level.upper())
    for handler in logging.root.handlers:
        if isinstance(handler, Outlet) and handler.terminal:
            handler.terminal.setFormatter(JsonLines() if settings.log_format == "json" else Text())
