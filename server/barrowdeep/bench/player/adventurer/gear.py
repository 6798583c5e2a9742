"""An item as its name and the content files describe it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from barrowdeep.content.catalogue import Content
from barrowdeep.content.effects import Effects
from barrowdeep.content.items import Category, ItemKind
from barrowdeep.content.powers import Powers, Slay
from barrowdeep_protocol.frames import ItemView

_PLUSES = re.compile(r"\(([+-]\d+),([+-]\d+)\)")
_ARMOUR = re.compile(r"\[(?:\d+,)?([+-]\d+)\]")
_POINTS = re.compile(r"<([+-]\d+)")
_LEFT = re.compile(r"\((\d+) (?:turns|charges?)\)")
_SHOWN = ("to_hit", "to_dam", "ac")


@dataclass(eq=False)
class Gear:
    kind: ItemKind
    weight: int
    dice: float
    """Its mean damage."""
    worth: int
    """About what one is valued at in a shop."""
    effects: Effects
    mana: int = 0
    """What using it costs."""
    left: int = 0
    """Charges, or turns of light."""
    cursed: bool = False
    artifact: bool = False
    winners_only: bool = False
    costly: bool = False
    """Wearing it takes a steady toll."""
    bonus: Counter[str] = field(default_factory=Counter)
    traits: set[str] = field(default_factory=set)
    resists: set[str] = field(default_factory=set)
    immune: set[str] = field(default_factory=set)
    slays: list[Slay] = field(default_factory=list)

    def gain(self, powers: Powers) -> None:
        self.bonus.update({name: powers.steady(name) for name in powers.bonus})
        self.traits |= powers.traits
        self.resists |= powers.resists
        self.immune |= powers.immune
        self.slays += powers.slays
        self.costly |= bool(powers.over_time)


def gear_of(content: Content, item: ItemView) -> Gear | None:
    """None while its kind is unknown."""
    return _read(content, item.kind, item.name, item.weight) if item.kind else None


@lru_cache(maxsize=4096)
def _read(content: Content, kind_id: str, name: str, weight: int) -> Gear:
    kind = content.items[kind_id]
    category = content.categories[kind.category]
    gear = Gear(kind, weight, kind.dice.mean() if kind.dice else 1, kind.cost, kind.effects)
    gear.gain(kind.powers)
    if category.slot or category.enchants:
        _read_special(content, gear, name)
        _read_numbers(gear, name, category)
    if left := _LEFT.search(name):
        gear.left = int(left[1])
    gear.cursed = kind.cursed or "cursed" in name.partition("{")[2]
    gear.worth *= not gear.cursed
    return gear


def _read_special(content: Content, gear: Gear, name: str) -> None:
    for artifact in content.artifacts.values():
        if artifact.base == gear.kind.id and name.startswith(artifact.name):
            gear.gain(artifact.powers)
            gear.worth, gear.artifact = artifact.cost, True
            gear.winners_only = artifact.winners_only
            gear.dice = artifact.dice.mean() if artifact.dice else gear.dice
            gear.effects = artifact.activation.effects if artifact.activation else ()
            gear.mana = artifact.activation.mana if artifact.activation else 0
            return
    for ego in content.egos.values():
        if gear.kind.category in ego.categories and f" {ego.name} " in name:
            gear.gain(ego.powers)
            gear.worth += ego.cost
            return


def _read_numbers(gear: Gear, name: str, category: Category) -> None:
    """The name gives the rolled figures. Any that it leaves out are taken to be average."""
    bonus, worth_of_plus = gear.bonus, 5 if category.stacks else 100
    if pluses := _PLUSES.search(name):
        bonus["to_hit"], bonus["to_dam"] = int(pluses[1]), int(pluses[2])
    if armour := _ARMOUR.search(name):
        bonus["ac"] = int(armour[1])
    points = _POINTS.search(name) if category.flavours else None
    if points and (others := [it for it in bonus if it not in _SHOWN]):
        bonus[others[0]] = int(points[1])
    if any(bonus[shown] < 0 for shown in _SHOWN if shown not in gear.kind.powers.bonus):
        gear.worth = 0
    elif not gear.artifact:
        born = gear.kind.powers.bonus
        gear.worth += worth_of_plus * sum(bonus[shown] for shown in _SHOWN if shown not in born)
