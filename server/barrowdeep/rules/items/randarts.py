"""Lesser artifacts: made at random, in any number, from the powers of several egos."""

from dataclasses import replace
from random import Random

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import roll
from barrowdeep.rules.items.item import Item, Randart
from barrowdeep.rules.items.making import rolled_onto

_EGOS = 3
_HELD = ("weapon", "bow")


def randomised(content: Content, rng: Random, item: Item) -> Item:
    def family(slot: str | None) -> str | None:
        return slot if slot in _HELD or slot is None else "worn"

    wanted = family(item.category.slot)
    fitting = [
        ego
        for ego in content.egos.values()
        if not ego.cursed
        and any(family(content.categories[name].slot) == wanted for name in ego.categories)
    ]
    egos = tuple(rng.sample(fitting, min(_EGOS, len(fitting))))
    bonus = dict(item.bonus)
    for name in item.category.enchants:
        bonus[name] = max(bonus.get(name, 0), 5 + roll(rng, 10))
    for ego in egos:
        bonus = rolled_onto(rng, ego.powers, bonus)
    title = "".join(rng.choices(content.tuning.name_syllables, k=1 + roll(rng, 2))).capitalize()
    return replace(item, randart=Randart(title, egos), bonus=bonus, cursed=False)
