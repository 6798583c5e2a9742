"""What a potion, scroll, device or spell is good for, judged from its effects."""

from dataclasses import dataclass, field

from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Status

FULL_CURE = 150
"""Healing of this much or more is kept for when nothing less will do."""
_FAR = 25
_MEAL = 3000
_PLAIN_ROLES: dict[type[fx.Effect], str] = {
    fx.Identify: "identify",
    fx.Refuel: "fuel",
    fx.GainStat: "gain",
    fx.GainExp: "gain",
    fx.GainLevel: "gain",
    fx.RestoreExp: "restore:exp",
    fx.RestoreMana: "mana",
    fx.RemoveCurse: "uncurse",
    fx.MapArea: "map",
}
_HARMFUL = (fx.DrainStat, fx.DrainExp, fx.Damage, fx.Starve, fx.Retire, fx.Destruction, fx.Summon)


@dataclass
class Purpose:
    roles: set[str] = field(default_factory=set)
    heals: float = 0
    damage: float = 0
    element: str | None = None
    only: str | None = None
    """The tag of the monsters it harms."""
    doubled_on: str | None = None
    raises: str | None = None
    """A stat."""


def purpose_of(content: Content, effects: fx.Effects, level: int) -> Purpose:
    purpose = Purpose()
    roles = purpose.roles
    for effect in effects:
        if isinstance(effect, _HARMFUL):
            return Purpose()
        if role := _PLAIN_ROLES.get(type(effect)):
            roles.add(role)
        match effect:
            case fx.Heal(amount=amount):
                purpose.heals = amount.mean(level) if amount else 9999
                roles.add("full_cure" if purpose.heals >= FULL_CURE else "heal")
            case fx.Cure(halve=False):
                roles.update(f"cure:{status}" for status in effect.statuses)
            case fx.Teleport():
                roles.add("teleport" if effect.range.mean(level) >= _FAR else "blink")
            case fx.Nourish() if effect.amount >= _MEAL:
                roles.add("food")
            case fx.RestoreStats():
                roles.update(f"restore:{stat}" for stat in effect.stats)
            case fx.GainStat():
                purpose.raises = effect.stat
            case fx.Enchant():
                roles.update(("enchant", f"enchant:{effect.bonus}"))
            case fx.Afflict():
                if not (boons := boons_of(content.statuses[effect.status])):
                    return Purpose()
                roles.update(boons)
            case fx.Ball():
                purpose.damage, purpose.element = effect.amount.mean(level), effect.element
                purpose.doubled_on = effect.doubled_on
            case fx.Bolt() | fx.Beam() | fx.Around():
                for inner in fx.flatten(effect.effects):
                    if isinstance(inner, fx.Only):
                        purpose.only = inner.tag
                    elif isinstance(inner, fx.Damage):
                        purpose.damage, purpose.element = inner.amount.mean(level), inner.element
    if purpose.damage and purpose.element != "light":
        roles.add("attack")
    return purpose


def boons_of(status: Status) -> set[str]:
    if any(isinstance(effect, fx.Recall) for effect in status.on_end):
        return {"recall"}
    if not status.good or status.on_end:
        return set()
    powers = status.powers
    return {
        *(f"resist:{element}" for element in powers.resists),
        *powers.traits,
        *(["haste"] if powers.steady("speed") > 0 else []),
        *(["might"] if powers.steady("skill") > 0 else []),
    }
