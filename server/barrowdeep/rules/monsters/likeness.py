"""A monster made in a character's image."""

import msgspec

from barrowdeep.content.catalogue import SPELL_AS_ABILITY
from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import Blow, MonsterKind


class Likeness(msgspec.Struct, frozen=True):
    """Saved as it is, so add fields only with defaults."""

    level: int
    ac: int
    speed: int
    blows: int
    damage: str
    spells: tuple[str, ...]

    def at_least(self, other: "Likeness") -> "Likeness":
        """With the better armour, the better speed and the better weapon of the two."""
        armed = max(self, other, key=lambda it: it.blows * Dice(it.damage).mean())
        return msgspec.structs.replace(
            self,
            ac=max(self.ac, other.ac),
            speed=max(self.speed, other.speed),
            blows=armed.blows,
            damage=armed.damage,
        )

    def over(self, kind: MonsterKind) -> MonsterKind:
        return msgspec.structs.replace(
            kind,
            level=self.level,
            ac=self.ac,
            speed=self.speed,
            blows=(Blow(verb="strikes", dice=Dice(self.damage)),) * self.blows,
            abilities=tuple(SPELL_AS_ABILITY + spell for spell in self.spells),
            casts_one_in=3,
        )
