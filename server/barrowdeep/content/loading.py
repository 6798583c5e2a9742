"""Reading content files into a checked catalogue."""

import re
import tomllib
from importlib import resources
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec

from barrowdeep.content.catalogue import Content
from barrowdeep.content.checks import problems_in
from barrowdeep.content.dice import Dice
from barrowdeep.content.tuning import Tuning

BUILT_IN = Path(str(resources.files("barrowdeep_config"))) / "content"

SECTIONS = {
    "terrain": "terrain",
    "town": "towns",
    "dungeon": "dungeons",
    "vault": "vaults",
    "pit": "pits",
    "race": "races",
    "class": "classes",
    "spell": "spells",
    "status": "statuses",
    "element": "elements",
    "category": "categories",
    "item": "items",
    "ego": "egos",
    "artifact": "artifacts",
    "shop": "shops",
    "monster": "monsters",
    "attack": "attacks",
    "ability": "abilities",
}
"""The name of each section in files, and in the catalogue."""

_ID = re.compile(r"[a-z][a-z0-9_]{0,63}")
_TUNING = ("tuning", "")
_Key = tuple[str, str]


class ContentError(Exception):
    """Each problem names a file, an entry and a field."""

    def __init__(self, problems: list[str]) -> None:
        more = f" (and {len(problems) - 1} more problems)" if len(problems) > 1 else ""
        super().__init__(problems[0] + more)
        self.problems = problems


def load_content(*overlays: Path) -> Content:
    """The built-in content. An overlay directory adds entries, or replaces fields of them."""
    reader = _Reader()
    for directory in (BUILT_IN, *overlays):
        reader.read_directory(directory)
    return reader.catalogue()


def _decode_dice(wanted: type, written: object) -> Dice:
    if isinstance(written, bool) or not isinstance(written, str | int):
        raise TypeError(f"Expected dice, got `{type(written).__name__}`")
    return Dice(written)


class _Reader:
    def __init__(self) -> None:
        self.tables: dict[_Key, dict[str, Any]] = {}
        self.files: dict[_Key, Path] = {}
        self.problems: list[str] = []

    def read_directory(self, directory: Path) -> None:
        for path in sorted(directory.glob("[!.]*.[tT][oO][mM][lL]")):
            try:
                document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            except UnicodeDecodeError:
                self.problems.append(f"{path}: not UTF-8 text; save it as UTF-8")
            except (OSError, ValueError, RecursionError) as error:
                self.problems.append(f"{path}: {error}")
            else:
                for section, entries in document.items():
                    self._read_section(path, section, entries)

    def _read_section(self, path: Path, section: str, entries: object) -> None:
        if section == "tuning":
            self._read_entry(path, _TUNING, entries)
        elif section not in SECTIONS or not isinstance(entries, dict):
            self.problems.append(
                f"{path}: {section}: expected tables such as [monster.some_id], "
                f"in one of the sections {', '.join(SECTIONS)} or tuning"
            )
        else:
            for entry_id, fields in entries.items():
                if _ID.fullmatch(entry_id):
                    self._read_entry(path, (section, entry_id), fields)
                else:
                    self.problems.append(
                        f"{path}: {section}.{entry_id}: an id is lower-case letters, digits and _"
                    )

    def _read_entry(self, path: Path, key: _Key, fields: object) -> None:
        earlier = self.files.get(key)
        self.files[key] = path
        if not isinstance(fields, dict):
            self._complain(key, "", "expected a table of fields")
        elif earlier and earlier.parent == path.parent:
            self._complain(key, "", f"already defined in {earlier.name}")
        else:
            self.tables[key] = self.tables.get(key, {}) | fields

    def _complain(self, key: _Key, field: str, text: str) -> None:
        parts = (str(self.files[key]), ".".join(filter(None, key)), field, text)
        self.problems.append(": ".join(filter(None, parts)))

    def _convert(self, key: _Key, fields: dict[str, Any], record: type) -> Any:
        try:
            return msgspec.convert(fields, record, dec_hook=_decode_dice)
        except msgspec.ValidationError as error:
            text, _, where = str(error).partition(" - at ")
            self._complain(key, where.replace("`", "").replace("$.", ""), text)
            return None

    def _stop_on_problems(self) -> None:
        if self.problems:
            raise ContentError(self.problems)

    def catalogue(self) -> Content:
        self._stop_on_problems()
        hints = get_type_hints(Content)
        sections: dict[str, dict[str, Any]] = {name: {} for name in SECTIONS.values()}
        tuning = self._convert(_TUNING, self.tables.pop(_TUNING), Tuning)
        for key, fields in self.tables.items():
            name = SECTIONS[key[0]]
            record = get_args(hints[name])[1]
            sections[name][key[1]] = self._convert(key, fields | {"id": key[1]}, record)
        self._stop_on_problems()
        content = Content(tuning=tuning, **sections)
        for section, entry_id, field, text in problems_in(content):
            self._complain((section, entry_id), field, text)
        self._stop_on_problems()
        return content
