"""The effects that potions, spells, traps, blows and breaths are all made of.

An effect acts on a *subject*: at first whoever drinks, reads, casts or treads, or the victim of a
monster. The carrying effects (bolt, beam, around) pass their inner effects to other subjects.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.vocabulary import (
    STATS,
    Element,
    Law,
    Natural,
    Part,
    Percent,
    Positive,
    Stat,
)
from barrowdeep_protocol.common import snake_case
from barrowdeep_protocol.frames import Need


class Effect(Part, frozen=True, kw_only=True, tag_field="kind", tag=snake_case):
    needs: ClassVar[Need | None] = None
    """The choice its user makes."""
    hostile: ClassVar[bool] = False
    """Whether peaceful places forbid it."""
    barred_by: ClassVar[Law | None] = None


# On the subject's body.


class Heal(Effect, frozen=True, kw_only=True):
    amount: Dice | None = None
    """All, if absent."""


class Damage(Effect, frozen=True, kw_only=True):
    amount: Dice
    element: Element | None = None
    save: bool = False
    """A player's saving throw stops it."""


class WoundTo(Effect, frozen=True, kw_only=True):
    """Leaves the subject no more than so many hit points."""

    hp: Positive


class Kill(Effect, frozen=True, kw_only=True):
    """Outright. A unique is spared, and so is a player who makes a saving throw."""

    hostile: ClassVar[bool] = True


class Resurrect(Effect, frozen=True, kw_only=True):
    """Raises a ghost beside the subject, outside vaults."""

    exp_percent: Percent
    """What it costs the ghost."""


class Revive(Effect, frozen=True, kw_only=True):
    """Gives life back to one of the dead that the subject's band carries."""


class Afflict(Effect, frozen=True, kw_only=True):
    """Gives a status, good or bad, or lengthens it."""

    status: str
    turns: Dice
    save: bool = False
    """A player's saving throw stops it, and so does a monster's level against a d40."""
    sure: bool = False
    """No monster's level stops it: for use inside `resistible`."""


class Cure(Effect, frozen=True, kw_only=True):
    statuses: tuple[str, ...] = ()
    """Every ailment, if absent."""
    halve: bool = False


class Sleep(Effect, frozen=True, kw_only=True):
    """Puts a monster to sleep."""


class TurnAway(Effect, frozen=True, kw_only=True):
    """Gives a status to a monster up to the user's level, and 1 time in 5 to a stronger one."""

    status: str
    turns: Dice


class Nourish(Effect, frozen=True, kw_only=True):
    amount: Positive


class Starve(Effect, frozen=True, kw_only=True):
    down_to: Natural


class GainStat(Effect, frozen=True, kw_only=True):
    stat: Stat


class DrainStat(Effect, frozen=True, kw_only=True):
    stat: Stat


class RestoreStats(Effect, frozen=True, kw_only=True):
    stats: tuple[Stat, ...] = STATS


class GainExp(Effect, frozen=True, kw_only=True):
    """A share of the current total plus 10, up to a limit."""

    at_most: Positive
    percent: Positive = 50
    scaled: bool = False
    """Then raised by the race's and class's penalties."""


class GainLevel(Effect, frozen=True, kw_only=True):
    pass


class DrainExp(Effect, frozen=True, kw_only=True):
    amount: Dice
    percent: Percent = 2
    """A further amount for every full 100 held."""


class DrainLevel(Effect, frozen=True, kw_only=True):
    """Takes the subject back to the start of the level before."""


class RestoreExp(Effect, frozen=True, kw_only=True):
    pass


class RestoreMana(Effect, frozen=True, kw_only=True):
    pass


class DrainMana(Effect, frozen=True, kw_only=True):
    """Takes d(level)/2 + 1 and heals the monster that did it."""

    heals_per_point: Natural = 6


# On the subject's belongings.


class DrainCharges(Effect, frozen=True, kw_only=True):
    pass


class StealGold(Effect, frozen=True, kw_only=True):
    pass


class StealItem(Effect, frozen=True, kw_only=True):
    pass


class Devour(Effect, frozen=True, kw_only=True):
    """Destroys one carried item of a category."""

    category: str


class DrainFuel(Effect, frozen=True, kw_only=True):
    amount: Dice


class Refuel(Effect, frozen=True, kw_only=True):
    amount: Positive


class Disenchant(Effect, frozen=True, kw_only=True):
    pass


class Enchant(Effect, frozen=True, kw_only=True):
    """Improves worn gear: the one chosen, or else any that suits."""

    needs: ClassVar[Need | None] = "item"
    bonus: Literal["to_hit", "to_dam", "ac"]
    times: Dice = Dice(1)


class MendArmour(Effect, frozen=True, kw_only=True):
    """Undoes what acid has done to worn armour."""


class Curse(Effect, frozen=True, kw_only=True):
    gear: Literal["weapon", "armour", "itself"]
    """`itself` is for an item's own `over_time`, and spoils no bonus."""


class RemoveCurse(Effect, frozen=True, kw_only=True):
    pack_too: bool = False


class Identify(Effect, frozen=True, kw_only=True):
    needs: ClassVar[Need | None] = "item"


class Recharge(Effect, frozen=True, kw_only=True):
    needs: ClassVar[Need | None] = "item"
    power: Positive


class Charge(Effect, frozen=True, kw_only=True):
    """Readies every carried item of a category, and safely refills the emptiest wand or staff."""

    category: str


class MakeArtifact(Effect, frozen=True, kw_only=True):
    """Turns a weapon or armour that has no ego into a lesser, randomly made artifact."""

    needs: ClassVar[Need | None] = "item"


class CreateItem(Effect, frozen=True, kw_only=True):
    item: str


# Moving the subject.


class Teleport(Effect, frozen=True, kw_only=True):
    range: Dice


class ToExit(Effect, frozen=True, kw_only=True):
    """Puts the subject on the stairs that lead on; or on a last floor, on those that lead back."""


class Pull(Effect, frozen=True, kw_only=True):
    """Brings the subject next to the user."""

    irresistible: bool = False
    """No anchor or resistance stops it; only martyrdom does."""


class ChangeFloor(Effect, frozen=True, kw_only=True):
    floors: Positive = 1
    either_way: bool = False


class Recall(Effect, frozen=True, kw_only=True):
    """At once, between town and the deepest floor reached in the last dungeon visited."""

    forced: bool = False
    """Out of a dungeon only, whatever its laws and any anchor."""


class Retire(Effect, frozen=True, kw_only=True):
    """Takes a winner out of the world for good, with honour."""


class Reopen(Effect, frozen=True, kw_only=True):
    """Lets a fallen winner meet a unique again."""

    monster: str


# Knowledge.


class DetectMonsters(Effect, frozen=True, kw_only=True):
    tag: str | None = None
    """Those with this tag, visible or not."""
    invisible: bool = False
    """The invisible ones instead of the visible ones."""


class Detect(Effect, frozen=True, kw_only=True):
    what: tuple[Literal["traps", "doors", "stairs", "items", "gold"], ...]


class MapArea(Effect, frozen=True, kw_only=True):
    barred_by: ClassVar[Law | None] = "no_magic_map"
    radius: Positive | None = None
    """That of all detection, if absent."""


class LightArea(Effect, frozen=True, kw_only=True):
    dark: bool = False


class Chart(Effect, frozen=True, kw_only=True):
    """Starts or stops the mapping of uncharted places by the subject's band."""


# On monsters.


class Summon(Effect, frozen=True, kw_only=True):
    hostile: ClassVar[bool] = True
    tag: str | None = None
    count: Dice = Dice(1)
    uniques: bool = False
    """Uniques instead of common monsters, but never a boss."""


class Aggravate(Effect, frozen=True, kw_only=True):
    hostile: ClassVar[bool] = True


class Polymorph(Effect, frozen=True, kw_only=True):
    pass


class Clone(Effect, frozen=True, kw_only=True):
    pass


class Genocide(Effect, frozen=True, kw_only=True):
    needs: ClassVar[Need | None] = "symbol"
    barred_by: ClassVar[Law | None] = "no_genocide"
    hostile: ClassVar[bool] = True


class Banish(Effect, frozen=True, kw_only=True):
    """Deletes a monster, for no reward. Inside `around`, this is mass genocide."""

    barred_by: ClassVar[Law | None] = "no_genocide"


# On the terrain.


class Lay(Effect, frozen=True, kw_only=True):
    """Puts terrain under the subject or on the squares around it."""

    hostile: ClassVar[bool] = True
    terrain: str | None = None
    """Hidden traps, if absent."""
    around: bool = False


class BuildWall(Effect, frozen=True, kw_only=True):
    needs: ClassVar[Need | None] = "aim"
    hostile: ClassVar[bool] = True
    terrain: str
    amount: Dice
    """The damage to a monster caught in it."""


class StoneToMud(Effect, frozen=True, kw_only=True):
    needs: ClassVar[Need | None] = "aim"
    hostile: ClassVar[bool] = True
    amount: Dice


class ClearWay(Effect, frozen=True, kw_only=True):
    """Removes the traps and doors next to the subject, and unlocks and disarms chests there."""

    hostile: ClassVar[bool] = True
    radius: Positive = 1


class Tamper(Effect, frozen=True, kw_only=True):
    """Opens the locked doors near the subject, or finds or disarms the traps on chests there."""

    does: Literal["unlock", "detect", "disarm"]


class Earthquake(Effect, frozen=True, kw_only=True):
    barred_by: ClassVar[Law | None] = "no_destruction"
    hostile: ClassVar[bool] = True
    radius: Positive
    amount: Dice


class Destruction(Effect, frozen=True, kw_only=True):
    barred_by: ClassVar[Law | None] = "no_destruction"
    hostile: ClassVar[bool] = True
    radius: Positive


# Carrying harm, or other effects, to other subjects.


class Ball(Effect, frozen=True, kw_only=True):
    needs: ClassVar[Need | None] = "aim"
    hostile: ClassVar[bool] = True
    amount: Dice
    element: Element | None = None
    doubled_on: str | None = None
    """A monster tag."""


class Breath(Effect, frozen=True, kw_only=True):
    """A ball on the subject, of the breather's current hit points over `divisor`."""

    hostile: ClassVar[bool] = True
    element: Element
    divisor: Positive = 3


class Carrier(Effect, frozen=True, kw_only=True):
    effects: tuple[AnyEffect, ...]


class Bolt(Carrier, frozen=True, kw_only=True):
    """Reaches the first foe in line."""

    needs: ClassVar[Need | None] = "aim"
    hostile: ClassVar[bool] = True


class Beam(Carrier, frozen=True, kw_only=True):
    """Reaches every foe in line."""

    needs: ClassVar[Need | None] = "aim"
    hostile: ClassVar[bool] = True
    lights: bool = False


class Star(Carrier, frozen=True, kw_only=True):
    """A beam in each of the eight directions."""

    hostile: ClassVar[bool] = True
    lights: bool = False


class Around(Carrier, frozen=True, kw_only=True):
    """Reaches every monster within `radius` that has a line of sight to the subject."""

    hostile: ClassVar[bool] = True
    radius: Positive = 20
    through_walls: bool = False


class Only(Carrier, frozen=True, kw_only=True):
    """Applies to a subject with this monster tag, and to no other."""

    tag: str


class Chance(Carrier, frozen=True, kw_only=True):
    one_in: Positive


class Resistible(Carrier, frozen=True, kw_only=True):
    """Applies to a monster unless its magic resistance holds."""


class Engulf(Carrier, frozen=True, kw_only=True):
    """Reaches the first foe in line, and every foe within `radius` of that one."""

    needs: ClassVar[Need | None] = "aim"
    hostile: ClassVar[bool] = True
    radius: Annotated[int, Meta(ge=1, le=10)] = 2


class WholeBand(Carrier, frozen=True, kw_only=True):
    """Reaches the subject and every living member of its band."""


class OnSelf(Carrier, frozen=True, kw_only=True):
    """Turns back on the user: how a monster heals, hastes or teleports itself."""


AnyEffect = (
    Heal
    | Damage
    | WoundTo
    | Resurrect
    | Afflict
    | Cure
    | Sleep
    | TurnAway
    | Nourish
    | Starve
    | GainStat
    | DrainStat
    | RestoreStats
    | GainExp
    | GainLevel
    | DrainExp
    | DrainLevel
    | RestoreExp
    | RestoreMana
    | DrainMana
    | DrainCharges
    | StealGold
    | StealItem
    | Devour
    | DrainFuel
    | Refuel
    | Disenchant
    | Enchant
    | MendArmour
    | Curse
    | RemoveCurse
    | Identify
    | Recharge
    | Charge
    | MakeArtifact
    | CreateItem
    | Teleport
    | ToExit
    | Pull
    | ChangeFloor
    | Recall
    | Retire
    | Reopen
    | DetectMonsters
    | Detect
    | MapArea
    | LightArea
    | Summon
    | Aggravate
    | Polymorph
    | Clone
    | Genocide
    | Banish
    | Lay
    | BuildWall
    | StoneToMud
    | ClearWay
    | Earthquake
    | Destruction
    | Ball
    | Breath
    | Bolt
    | Beam
    | Star
    | Around
    | Only
    | Chance
    | OnSelf
    | Chart
    | Tamper
    | Revive
    | Kill
    | Resistible
    | Engulf
    | WholeBand
)
Effects = tuple[AnyEffect, ...]


def flatten(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects and all those inside them."""
    for effect in effects:
        yield effect
        if isinstance(effect, Carrier):
            yield from flatten(effect.effects)


def need_of(effects: Iterable[Effect]) -> Need | None:
    return next((effect.needs for effect in flatten(effects) if effect.needs), None)
