"""What players and monsters have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.content.vocabulary import Trait

if TYPE_CHECKING:
    from barrowdeep.rules.floor import Floor
    from barrowdeep.rules.items.containers import Pack


class Actor:
    __slots__ = (
        "ac",
        "cell",
        "floor",
        "hp",
        "level",
        "max_hp",
        "pack",
        "period",
        "present",
        "speed",
        "statuses",
        "traits",
    )

    floor: Floor
    """Where it is, or last was. Not set until it first stands on one."""
    cell: int
    present: bool
    """Whether it stands on `floor` now. An effect can end this in the middle of an action."""
    level: int
    hp: int
    """Death comes below 0."""
    statuses: dict[str, int]
    """Turns left of each."""
    pack: Pack

    # Derived by `refresh`.
    max_hp: int
    ac: int
    speed: int
    period: int
    """Ticks in one of its turns."""
    traits: frozenset[Trait]

    def refresh(self) -> None:
        """Work the derived figures out again, after a change to anything they follow from."""
        raise NotImplementedError

    def heal(self, amount: int) -> int:
        gained = max(0, min(amount, self.max_hp - self.hp))
        if "martyr" in self.traits:
            return 0
        if gained:
            self.hp += gained
            self.floor.looks_changed(self)
        return gained
