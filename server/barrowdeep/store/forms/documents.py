"""The saved form of bulky state. Content is named by id, so it may be added to or reordered.

Fields may be added at the end with a default. Any other change needs a migration.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.vocabulary import Bonus, Law, Stat
from barrowdeep.rules.characters.schooling import Upbringing
from barrowdeep.rules.monsters.likeness import Likeness
from barrowdeep.rules.run import Run
from barrowdeep.store.errors import DamagedError, StoreError

T = TypeVar("T")


class Squares:
    """A byte for each square. If they are terrain numbers, the ids are saved with them."""

    def __init__(self, data: bytes, terrain_of: Content | None = None) -> None:
        self.data = data
        self.terrain_of = terrain_of


class Document(msgspec.Struct, omit_defaults=True, gc=False):
    pass


class SavedItem(Document):
    id: int
    kind: str
    count: int = 1
    bonus: dict[Bonus, int] = {}
    ego: str | None = None
    artifact: str | None = None
    cursed: bool = False
    identified: bool = True
    charges: int = 0
    fuel: int = 0
    cooldown: int = 0
    lock: int = 0
    trap: str | None = None
    inscription: str = ""
    paid: int | None = None
    worn: str | None = None
    randart: tuple[str, list[str]] | None = None
    """Its name and its egos."""
    economy: str = ""
    runes: bool = False


class Condition(Document):
    """What changes about a character from moment to moment."""

    hp: int
    mana: int
    hp_fraction: int
    mana_fraction: int
    peak_exp: float
    food: int
    stats: dict[Stat, int]
    peak_stats: dict[Stat, int]
    floor_seconds: float
    feeling_after: float
    home: str
    statuses: dict[str, int] = {}
    searching: bool = False
    bind_meter: int = 0
    study_meter: int = 0
    lost_artifacts: list[str] = []
    ghost: bool = False
    patient: bool = False
    watchable: bool = False
    ignoring: list[str] = []
    run: Run | None = None
    has_prayed: bool = False
    upbringing: Upbringing | None = None


class Mind(Document):
    """What a character was born with and has learnt."""

    hp_rolls: list[int]
    flavour_seed: int
    kinds: list[str]
    tried: list[str]
    spells: list[str]
    spells_cast: list[str]
    lore: dict[str, tuple[int, list[str]]]
    deepest: dict[str, int]
    slain: list[str]
    discovered: list[str]
    visited: list[str]


class SavedMonster(Document, array_like=True):
    """An array, since most of every checkpoint is these."""

    kind: str
    cell: int
    hp: int
    max_hp: int
    sleep: int
    notice: int
    strongest_foe: int = 0
    wounds: dict[int, int] | None = None
    statuses: dict[str, int] | None = None
    items: list[SavedItem] | None = None
    speed_change: int = 0
    company: int = 1
    likeness: Likeness | None = None


class Life(Document):
    """What changes about a floor from moment to moment."""

    tick: int
    brood: int
    holds: dict[int, float]
    monsters: list[SavedMonster]


class SavedPile(Document):
    x: int
    y: int
    items: list[SavedItem]
    touched: int
    left_by: list[int] = []


class SavedStock(Document):
    owner: str
    items: list[SavedItem]


class Charter(Document):
    """What was settled about a dungeon floor when it was made, or has been imposed since."""

    theme: str
    laws: list[Law]
    """Beyond its dungeon's."""
    exp_percent: int
    made_at: float
    start: int | None
    commanding: bool


class Contents(Document):
    piles: list[SavedPile]
    shops: dict[str, SavedStock]
    hidden: dict[int, str]
    locks: dict[int, int]
    enclosed: list[int]
    charter: Charter | None = None


class Ground(Document):
    """Not kept for towns, which are always drawn afresh from the content."""

    width: int
    terrain: Squares
    lit: Squares
    rooms: Squares


class SavedMemory(Document):
    terrain: Squares
    piles: dict[int, tuple[str, int, int]]


def defined(entries: Mapping[str, T], entry_id: str, section: str) -> T:
    if entry_id not in entries:
        raise StoreError(
            f"The world uses {section}.{entry_id}, which the content no longer defines; "
            "put it back."
        )
    return entries[entry_id]


def _encode_squares(squares: Squares) -> dict[str, Any]:
    saved: dict[str, Any] = {"zlib": b64encode(zlib.compress(squares.data, 1)).decode()}
    if content := squares.terrain_of:
        used = np.bincount(np.frombuffer(squares.data, np.uint8)).nonzero()[0].tolist()
        saved["terrain"] = {content.palette[number].id: number for number in used}
    return saved


encode_bytes = msgspec.json.Encoder(enc_hook=_encode_squares).encode


def encode(document: object) -> str:
    return encode_bytes(document).decode()


def decode(content: Content, body: str, shape: type[T]) -> T:
    def decode_squares(_type: type, saved: dict[str, Any]) -> Squares:
        renumbered = bytearray(range(256))
        for terrain_id, number in saved.get("terrain", {}).items():
            renumbered[number] = defined(content.terrain_number, terrain_id, "terrain")
        return Squares(zlib.decompress(b64decode(saved["zlib"])).translate(renumbered))

    try:
        return msgspec.json.decode(body, type=shape, dec_hook=decode_squares)
    except (msgspec.DecodeError, zlib.error, LookupError, AttributeError) as failure:
        raise DamagedError("A saved document", failure) from failure
