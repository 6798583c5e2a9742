"""One handler for each kind of effect. Importing this package registers them all."""

from barrowdeep.rules.effects import (
    aid,
    belongings,
    body,
    carriers,
    crafting,
    creatures,
    fellowship,
    senses,
    terrain,
    travel,
)

__all__ = [
    "aid",
    "belongings",
    "body",
    "carriers",
    "crafting",
    "creatures",
    "fellowship",
    "senses",
    "terrain",
    "travel",
]
