"""One live monster."""

from __future__ import annotations

from typing import TypeGuard

from barrowdeep.content.catalogue import Content
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.items.containers import Pack
from barrowdeep.rules.monsters.likeness import Likeness
from barrowdeep.rules.timing.clock import Alarm, Duty, turn_length

_NO_PACK = Pack(Actor())


class Monster(Actor):
    __slots__ = (
        "alarm",
        "company",
        "content",
        "is_searching",
        "kind",
        "likeness",
        "notice",
        "sleep",
        "speed_change",
        "strongest_foe",
        "wounds",
    )

    def __init__(
        self,
        content: Content,
        kind: MonsterKind,
        hp: int,
        sleep: int = 0,
        likeness: Likeness | None = None,
    ) -> None:
        self.content = content
        self.likeness = likeness
        self.kind = kind = likeness.over(kind) if likeness else kind
        self.level = kind.level
        self.hp = self.max_hp = hp
        self.sleep = sleep
        """It is unaware until this runs down to 0."""
        self.is_searching = False
        """Awake, but yet to set eyes on anyone. It matters only to what players are told."""
        self.notice = kind.notice
        self.wounds: dict[int, int] = {}
        """The damage each character has done to it, by character id."""
        self.strongest_foe = 0
        self.speed_change = 0
        self.company = 1
        """The number of players that its health is set for."""
        self.statuses = {}
        self.pack = Pack(self)
        self.alarm = Alarm(Duty.THINK, self)
        self.present = False
        self.refresh()

    def refresh(self) -> None:
        kind = self.kind
        self.traits, self.speed, self.ac = kind.traits, kind.speed + self.speed_change, kind.ac
        if kind.haunt:
            self.speed += (self.company - 1) // kind.haunt.players_per_speed
        for status_id in self.statuses:
            powers = self.content.statuses[status_id].powers
            self.traits |= powers.traits
            self.speed += powers.steady("speed")
            self.ac += powers.steady("ac")
        self.period = turn_length(self.speed)
        if self.present:
            self.floor.astir[self] = None

    @property
    def must_be_fought(self) -> bool:
        """Whether no magic may copy, change, delete or simply kill it: its death means too much."""
        return self.kind.unique or self.kind.legacy is not None

    def release(self) -> None:
        """Of one that is gone for good: undoes its cycles, so that the collector is not needed."""
        self.alarm.release()
        self.pack = _NO_PACK


def is_enemy(actor: Actor | None) -> TypeGuard[Monster]:
    """Of players."""
    return isinstance(actor, Monster) and "friendly" not in actor.traits
