"""Reading content files into a checked catalogue."""

import re
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any, get_args

import msgspec
import tomli

from barrowdeep.content.catalogue import Content
from barrowdeep.content.checks.entries import problems_in
from barrowdeep.content.checks.limits import wild_values
from barrowdeep.content.dice import Dice
from barrowdeep.content.tuning import Tuning
from barrowdeep.content.vocabulary import MAIN_LAND

BUILT_IN = Path(str(resources.files("barrowdeep_config"))) / "content"

SECTIONS = {
    "terrain": "terrain",
    "town": "towns",
    "dungeon": "dungeons",
    "variant": "variants",
    "vault": "vaults",
    "pit": "pits",
    "race": "races",
    "class": "classes",
    "mode": "modes",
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
    "continent": "continents",
}
"""The name of each section in files, and in the catalogue."""

_ID = re.compile(r"[a-z][a-z0-9_]{0,63}")
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`")
_RECORDS: dict[str, type] = {
    section: get_args(Content.__annotations__[name])[1] for section, name in SECTIONS.items()
} | {"tuning": Tuning}
_TUNING = ("tuning", "")
_Key = tuple[str, str]


class ContentError(Exception):
    """Each problem names a file, an entry and a field."""

    def __init__(self, problems: list[str]) -> None:
        more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        super().__init__(problems[0] + more)
        self.problems = problems


def load_content(*overlays: Path) -> Content:
    """The built-in content. An overlay directory adds entries, or replaces fields of them."""
    reader = _built_in().copy()
    for directory in overlays:
        reader.read_directory(directory)
    return reader.catalogue()


@cache
def _built_in() -> "_Reader":
    reader = _Reader()
    reader.read_directory(BUILT_IN)
    return reader


def _overlaid(record: type, earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """A record within a record changes field by field too. Lists and maps are replaced whole."""
    merged = earlier | later
    for field in msgspec.structs.fields(record) if earlier else ():
        # The record itself, or the record in `Record | None`.
        inner = (get_args(field.type) or [field.type])[0]
        old, new = earlier.get(field.name), later.get(field.name)
        is_record = isinstance(inner, type) and issubclass(inner, msgspec.Struct)
        if is_record and isinstance(old, dict) and isinstance(new, dict):
            merged[field.name] = _overlaid(inner, old, new)
    return merged


# Dice never change, and most are written many times.
_dice = lru_cache(maxsize=4096, typed=True)(Dice)


def _decode_dice(wanted: type, written: object) -> Dice:
    if isinstance(written, bool) or not isinstance(written, str | int):
        raise TypeError(f"Expected dice, got `{type(written).__name__}`")
    return _dice(written)


class _Reader:
    def __init__(self) -> None:
        self.tables: dict[_Key, dict[str, Any]] = {}
        self.files: dict[_Key, Path] = {}
        self.problems: list[str] = []

    def copy(self) -> "_Reader":
        twin = _Reader()
        twin.tables, twin.files, twin.problems = {**self.tables}, {**self.files}, [*self.problems]
        return twin

    def read_directory(self, directory: Path) -> None:
        """One that does not exist is empty; one that cannot be read is a mistake."""
        try:
            paths = sorted(directory.iterdir()) if directory.exists() else []
        except OSError as error:
            raise ContentError([f"{directory}: {error.strerror}"]) from None
        for path in (path for path in paths if path.match("[!.]*.[tT][oO][mM][lL]")):
            try:
                # The standard library's parser, compiled: three times as fast.
                document = tomli.loads(path.read_text(encoding="utf-8-sig"))
            except UnicodeDecodeError:
                self.problems.append(f"{path}: not UTF-8 text; save it as UTF-8")
            except OSError as error:
                self.problems.append(f"{path}: {error.strerror}")
            except (ValueError, RecursionError) as error:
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
        elif "id" in fields:
            self._complain(key, "id", "is not a field; the id is the name of the table")
        elif wild := next(wild_values(fields), None):
            self._complain(key, *wild)
        else:
            self.tables[key] = _overlaid(_RECORDS[key[0]], self.tables.get(key, {}), fields)

    def _complain(self, key: _Key, field: str, text: str) -> None:
        parts = (str(self.files[key]), ".".join(filter(None, key)), field, text)
        self.problems.append(": ".join(filter(None, parts)))

    def _convert(self, key: _Key, fields: dict[str, Any]) -> Any:
        record = _RECORDS[key[0]]
        try:
            return msgspec.convert(fields, record, dec_hook=_decode_dice)
        except msgspec.ValidationError as error:
            text, _, where = str(error).partition(" - at ")
            if not where and (unknown := _UNKNOWN_FIELD.fullmatch(text)):
                names = [field.name for field in msgspec.structs.fields(record)]
                near = get_close_matches(unknown[1].lower(), names, n=1)
                where = unknown[1]
                text = "no such field" + (f"; did you mean {near[0]}?" if near else "")
            self._complain(key, where.replace("`", "").replace("$.", ""), text)
            return None

    def _stop_on_problems(self) -> None:
        if self.problems:
            raise ContentError(self.problems)

    def catalogue(self) -> Content:
        self._stop_on_problems()
        sections: dict[str, dict[str, Any]] = {name: {} for name in SECTIONS.values()}
        tuning = self._convert(_TUNING, self.tables.pop(_TUNING))
        for key, fields in self.tables.items():
            sections[SECTIONS[key[0]]][key[1]] = self._convert(key, fields | {"id": key[1]})
        self._stop_on_problems()
        for name in ("races", "classes"):
            # As they are offered: the main land's first, whatever their files are called.
            by_land = sorted(sections[name].items(), key=lambda it: it[1].land != MAIN_LAND)
            sections[name] = dict(by_land)
        content = Content(tuning=tuning, **sections)
        for section, entry_id, field, text in problems_in(content):
            self._complain((section, entry_id), field, text)
        self._stop_on_problems()
        return content
