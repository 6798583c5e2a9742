"""What a race, a status or a worn item confers."""

from typing import Annotated

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.vocabulary import Bonus, Element, Entry, Part, Positive, Trait


class Slay(Part, frozen=True, kw_only=True):
    """Multiplies a weapon's dice against monsters with a tag, or vulnerable to an element."""

    times: Annotated[float, Meta(gt=1, le=10)]
    tag: str | None = None
    element: Element | None = None


class Powers(Part, frozen=True, kw_only=True):
    """Items roll their bonuses when made."""

    bonus: dict[Bonus, Dice] = {}
    traits: frozenset[Trait] = frozenset()
    resists: frozenset[Element] = frozenset()
    immune: frozenset[Element] = frozenset()
    senses: frozenset[str] = frozenset()
    """The tags of monsters whose minds it shows through walls, or "all"."""
    slays: tuple[Slay, ...] = ()
    on_hit: Effects = ()
    """On a monster that the bearer hits in melee."""
    when_struck: Effects = ()
    """On a monster that lands a blow on the bearer."""
    over_time: Effects = ()
    """On the bearer, every ten turns outside peaceful places."""

    def steady(self, bonus: Bonus) -> int:
        """The bonus as a race or status gives it: dice count as their mean."""
        dice = self.bonus.get(bonus)
        return int(dice.mean()) if dice else 0


NO_POWERS = Powers()


class ElementKind(Entry, frozen=True, kw_only=True):
    """How an element treats players. One with no entry has these defaults."""

    resisted: tuple[Positive, Positive] = (1, 3)
    """The fraction taken with one resistance; it applies twice with a timed one on top."""
    effects: Effects = ()
    """On a player who does not resist it."""
    strongest_breath: Positive = 1600
