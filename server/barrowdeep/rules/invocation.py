"""Running a chain of effects. The handlers, in `effects`, register themselves here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effect, flatten
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Cause


@dataclass(slots=True)
class Invocation:
    """One use of an item, spell, ability or trap, with the choices its user made."""

    floor: Floor
    user: Actor | None
    cause: Cause
    level: int
    aim: int | None = None
    """A cell. Without one, aimed effects fall straight on the subject."""
    on_item: int | None = None
    symbol: str | None = None
    source: int | None = None
    """The worn item whose own power this is."""
    lingers: bool = False
    """Whether it is a power that works over time, and so may come upon a player at rest."""
    missile: str = ""
    """What a monster's bolt is called."""
    power: int = 100
    """The percent of what its dice roll."""

    def roll(self, dice: Dice) -> int:
        return dice.roll(self.floor.rng, self.level) * self.power // 100

    def is_foe(self, actor: Actor) -> bool:
        """Players' magic passes other players by, and monsters' passes monsters."""
        if isinstance(actor, Player) and actor.ghost:
            # Or it would be a shield that never breaks.
            return False
        if "friendly" in actor.traits:
            return False
        return self.user is None or isinstance(self.user, Player) != isinstance(actor, Player)

    def meddles_with(self, actor: Actor) -> bool:
        """Whether a player is using it on a monster that another player here has wounded.

        They may help with that fight, but not undo it by healing, copying or deleting the monster.
        """
        return (
            isinstance(self.user, Player)
            and isinstance(actor, Monster)
            and any(
                other.id != self.user.id and other.id in actor.wounds
                for other in self.floor.players
            )
        )


Handler = Callable[[Any, Invocation, Any], bool]
"""Takes the effect, the invocation and the subject. Says whether anything could be noticed."""
Check = Callable[[Any, Invocation, Player], object]
HandlerT = TypeVar("HandlerT", bound=Handler)

HANDLERS: dict[type[Effect], tuple[Handler, type[Actor]]] = {}
_CHECKS: dict[type[Effect], Check] = {}


def handles(
    effect: type[Effect], on: type[Actor] = Actor, check: Check | None = None
) -> Callable[[HandlerT], HandlerT]:
    """Other subjects than `on` are unaffected. `check` refuses a use that would be a waste."""

    def register(handler: HandlerT) -> HandlerT:
        HANDLERS[effect] = handler, on
        if check:
            _CHECKS[effect] = check
        return handler

    return register


def apply_effects(effects: Iterable[Effect], use: Invocation, subject: Actor) -> bool:
    if "relentless" in subject.traits:
        use.floor.show(Fact.UNAFFECTED, subject)
        return False
    noticed = False
    peaceful = "peaceful" in use.floor.laws
    for effect in effects:
        handler, on = HANDLERS[type(effect)]
        if subject.present and isinstance(subject, on) and not (peaceful and effect.hostile):
            noticed |= effect.barred_by not in use.floor.laws and handler(effect, use, subject)
    return noticed


def refuse_if_wasted(effects: tuple[Effect, ...], use: Invocation, player: Player) -> None:
    """Only for effects the player knows: a refusal says what they are."""
    if any(effect.barred_by in use.floor.laws for effect in flatten(effects[:1])):
        raise RefusedError(Reason.FORBIDDEN)
    # The first effect is what a thing is for; the rest may be its price, or its bonus.
    if "peaceful" in use.floor.laws and effects and effects[0].hostile:
        raise RefusedError(Reason.PEACEFUL)
    for effect in flatten(effects):
        if check := _CHECKS.get(type(effect)):
            check(effect, use, player)
