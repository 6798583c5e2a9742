"""The tools that the content checks are written with."""

from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from typing import TypeVar

from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import MAX_LEVEL, KitItem
from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import (
    Around,
    Beam,
    Effects,
    Enchant,
    Engulf,
    Star,
    Summon,
    WholeBand,
    flatten,
)
from barrowdeep.content.places import Terrain
from barrowdeep.content.powers import Powers
from barrowdeep.content.vocabulary import STATS

EntryT = TypeVar("EntryT")
Problem = tuple[str, str, str, str]
"""Section, entry, field and what is wrong."""

# Beyond these, one action or one timer could hold up the whole server.
MOST_AT_ONCE = 100
MOST_ON_A_FLOOR = 2000
_MOST_BONUS = 100_000
_Spreading = Around | Beam | Star | Engulf | WholeBand
BONUS_CAPS: dict[str, int] = {"speed": 10, "blows": 10, "stealth": 100, **dict.fromkeys(STATS, 100)}


def is_plain(kind: Terrain) -> bool:
    """Whether characters and monsters may be put on it at random."""
    feature = (
        kind.stairs or kind.shop or kind.effects or kind.closes_to or kind.healing or kind.ward
    )
    return kind.passable and not feature


def is_solid(kind: Terrain) -> bool:
    return not kind.passable


def is_everlasting(kind: Terrain) -> bool:
    gives_way = kind.hardness or kind.opens_to or kind.breaks_to or kind.closes_to
    return kind.opaque and not (kind.passable or gives_way)


class Checker:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.tags = {tag for kind in content.monsters.values() for tag in kind.tags}
        self.marks = {mark for kind in content.monsters.values() for mark in kind.marks}
        self.found: list[Problem] = []
        self.entry = ("", "")

    def each(self, section: str, entries: dict[str, EntryT]) -> Iterator[EntryT]:
        """Problems found while an entry is out are put down to it."""
        for entry_id, entry in entries.items():
            self.entry = (section, entry_id)
            yield entry

    def require(self, holds: object, field: str, text: str) -> None:
        if not holds:
            self.found.append((*self.entry, field, text))

    def refers(self, field: str, known: Collection[str], *ids: str | None) -> None:
        for wanted in ids:
            if wanted is not None and wanted not in known:
                near = get_close_matches(wanted.lower(), sorted(known), n=1)
                hint = f'; did you mean "{near[0]}"?' if near else ""
                self.require(False, field, f'"{wanted}" is not defined{hint}')

    def is_terrain(
        self, field: str, suits: Callable[[Terrain], object], what: str, *ids: str | None
    ) -> None:
        self.refers(field, self.content.terrain, *ids)
        for wanted in ids:
            kind = self.content.terrain.get(wanted or "")
            self.require(not kind or suits(kind), field, f'"{wanted}" must be {what}')

    def at_most(self, field: str, dice: Dice, most: int, level: int = 1) -> None:
        # Dice grow or shrink steadily with the level, so the ends are enough to look at.
        highest = max(dice.bounds()[1], dice.bounds(level)[1])
        self.require(highest <= most, field, f"can come to {highest}, and the most is {most}")

    def within(self, field: str, most: int, *values: int) -> None:
        self.require(max(map(abs, values)) <= most, field, f"must be from -{most} to {most}")

    def kit(self, field: str, kit: tuple[KitItem, ...]) -> None:
        self.refers(field, self.content.items, *(part.item for part in kit))
        modest = all(part.count <= MOST_ON_A_FLOOR for part in kit)
        self.require(modest, field, f"a count must be at most {MOST_ON_A_FLOOR}")

    def effects(self, field: str, effects: Effects) -> None:
        content = self.content
        targets: dict[str, Collection[str]] = {
            "status": content.statuses,
            "item": content.items,
            "category": content.categories,
            "terrain": content.terrain,
            "tag": self.tags,
            "doubled_on": self.tags,
            "monster": content.monsters,
        }
        for effect in flatten(effects):
            if isinstance(effect, Summon):
                self.at_most(f"{field}.count", effect.count, MOST_AT_ONCE, MAX_LEVEL)
            elif isinstance(effect, Enchant):
                self.at_most(f"{field}.times", effect.times, MOST_AT_ONCE, MAX_LEVEL)
            elif isinstance(effect, _Spreading):
                again = any(isinstance(it, _Spreading) for it in flatten(effect.effects))
                names = "around, beam, star, engulf and whole_band"
                self.require(not again, field, f"{names} cannot hold one another")
            for name, known in targets.items():
                self.refers(f"{field}.{name}", known, getattr(effect, name, None))
            self.refers(f"{field}.statuses", content.statuses, *getattr(effect, "statuses", ()))

    def powers(self, powers: Powers) -> None:
        for name, dice in powers.bonus.items():
            self.within(f"powers.bonus.{name}", BONUS_CAPS.get(name, _MOST_BONUS), *dice.bounds())
        if health := powers.bonus.get("max_hp"):
            self.require(health.bounds()[0] >= 0, "powers.bonus.max_hp", "cannot be negative")
        self.refers("powers.senses", {"all", *self.tags}, *sorted(powers.senses))
        for field in ("on_hit", "when_struck", "over_time"):
            self.effects(f"powers.{field}", getattr(powers, field))
        for slay in powers.slays:
            self.require(
                bool(slay.tag) != bool(slay.element), "powers.slays", "give tag or element"
            )
            self.refers("powers.slays", self.tags, slay.tag)
