"""What a character has learnt."""

from dataclasses import dataclass, field

from barrowdeep.content.monsters import MonsterKind
from barrowdeep.rules.items.item import Item


@dataclass(slots=True)
class Lore:
    """Of one kind of monster."""

    kills: int = 0
    noticed: set[str] = field(default_factory=set)
    """Such as "blow:0", "ability:blink", "trait:breeds", "resists:fire", "vulnerable:cold"."""


@dataclass(slots=True)
class Knowledge:
    flavour_seed: int
    kinds: set[str] = field(default_factory=set)
    """The flavoured kinds of item it can tell."""
    tried: set[str] = field(default_factory=set)
    spells: list[str] = field(default_factory=list)
    spells_cast: set[str] = field(default_factory=set)
    lore: dict[str, Lore] = field(default_factory=dict)
    deepest: dict[str, int] = field(default_factory=dict)
    """By dungeon, the one last visited coming last."""
    slain: set[str] = field(default_factory=set)
    """The uniques that no longer come for this character."""
    discovered: set[str] = field(default_factory=set)
    """The entrances found in the wild."""
    visited: set[str] = field(default_factory=set)
    """The towns and entrances it can travel to."""
    version: int = 0
    """Counts changes, for saving."""

    def knows_kind(self, item: Item) -> bool:
        category = item.category
        return not category.flavours or (
            item.kind.id in self.kinds and (item.identified or not category.veiled)
        )

    def knows(self, item: Item) -> bool:
        return item.identified and self.knows_kind(item)

    def add(self, to: set[str], entry: str) -> bool:
        """Adds to one of the sets above, and says whether that was news."""
        if entry in to:
            return False
        to.add(entry)
        self.version += 1
        return True

    def meet(self, kind: MonsterKind) -> Lore:
        if kind.id not in self.lore:
            self.lore[kind.id] = Lore()
            self.version += 1
        return self.lore[kind.id]

    def notice(self, kind: MonsterKind, what: str) -> None:
        self.add(self.meet(kind).noticed, what)

    def count_kill(self, kind: MonsterKind) -> None:
        self.meet(kind).kills += 1
        if kind.unique:
            self.slain.add(kind.id)
        self.version += 1

    def has_killed(self, kind: MonsterKind) -> bool:
        return kind.id in self.slain

    def kills_of(self, kind_id: str | None) -> int:
        lore = self.lore.get(kind_id or "")
        return lore.kills if lore else 0

    def revive(self, kind_id: str) -> bool:
        """Lets a unique come again, and says whether it had been slain."""
        was_slain = kind_id in self.slain
        self.slain.discard(kind_id)
        self.version += was_slain
        return was_slain

    def learn_spell(self, spell_id: str) -> None:
        self.spells.append(spell_id)
        self.version += 1

    def reach(self, dungeon_id: str, depth: int) -> None:
        self.deepest[dungeon_id] = max(depth, self.deepest.pop(dungeon_id, 0))
        self.version += 1
