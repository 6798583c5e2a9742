"""The player's settings. An option beats a variable, then the file, then a choice made in play."""

import codecs
import os
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from barrowdeep_client import home, preferences
from barrowdeep_client.errors import ClientError
from barrowdeep_client.ui import keys
from barrowdeep_client.ui.solo.keys import ONLY_SOLO
from barrowdeep_protocol.text import printable

THEMES = ("dark", "light", "colour-blind", "monochrome")
_OTHER_SPELLINGS = {"color-blind": "colour-blind", "mono": "monochrome"}


@dataclass
class Settings:
    theme: str = "dark"
    ascii: bool = False
    hints: bool = True
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)


def settings_path() -> Path:
    return home.config_directory() / "settings.toml"


def load_settings(theme: str = "", ascii_only: bool | None = None) -> Settings:
    chosen = preferences.load()
    settings = Settings(
        chosen.theme if chosen.theme in THEMES else "dark", chosen.ascii, chosen.hints
    )
    _read_file(settings_path(), settings)
    if os.environ.get("NO_COLOR"):
        settings.theme = "monochrome"
    if named := os.environ.get("BARROWDEEP_THEME"):
        settings.theme = _theme(named, "BARROWDEEP_THEME")
    if theme:
        settings.theme = _theme(theme, "--theme")
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        settings.ascii = True
    if wanted := os.environ.get("BARROWDEEP_ASCII"):
        settings.ascii = wanted.lower() not in ("0", "no", "false", "off")
    if ascii_only is not None:
        settings.ascii = ascii_only
    return settings


def _mistake(sentence: str) -> ClientError:
    return ClientError(printable(sentence))


def _theme(value: object, where: str) -> str:
    name = str(value).lower().replace("_", "-")
    name = _OTHER_SPELLINGS.get(name, name)
    if name not in THEMES:
        raise _mistake(f"{where} must be one of {', '.join(THEMES)}.")
    return name


def _read_file(path: Path, settings: Settings) -> None:
    try:
        data = path.read_bytes()
        # Windows editors write a byte order mark, and PowerShell writes UTF-16.
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        table = tomllib.loads(data.decode("utf-16" if is_wide else "utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as failure:
        raise _mistake(f"Cannot read {path}: {failure.strerror}.") from None
    except ValueError as failure:
        raise _mistake(f"{path} is not valid TOML: {failure}.") from None
    for entry, value in table.items():
        where = f"In {path}, {entry}"
        match entry.lower(), value:
            case "theme", _:
                settings.theme = _theme(value, where)
            case "ascii", bool():
                settings.ascii = value
            case "hints", bool():
                settings.hints = value
            case "ascii" | "hints", _:
                raise _mistake(f"{where} must be true or false.")
            case "keys", dict():
                settings.keys = _bindings(value, f"In {path}, keys.")
            case _:
                raise _mistake(f"{where} is none of theme, ascii, hints and the table [keys].")


def _bindings(table: dict[str, object], prefix: str) -> dict[str, tuple[str, ...]]:
    bindings: dict[str, tuple[str, ...]] = {}
    owners: dict[str, str] = {}
    for entry, value in table.items():
        action, where = entry.lower().replace("-", "_"), prefix + entry
        if action not in keys.BINDINGS | ONLY_SOLO:
            raise _mistake(f"{where} is not an action; barrowdeep --keys lists them.")
        bindings[action] = ()
        for written in value if isinstance(value, list) else [value]:
            key = keys.parse_key(written) if isinstance(written, str) else None
            if key is None:
                raise _mistake(f'{where} has {written!r}, not a key such as "x", "F5" or "Ctrl+X".')
            if owners.setdefault(key, action) != action:
                raise _mistake(f"{where} has {written!r}, which keys.{owners[key]} has too.")
            bindings[action] += (key,)
    return bindings
