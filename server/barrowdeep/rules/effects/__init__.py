"""One handler for each kind of effect. Importing this package registers them all."""

from barrowdeep.rules.effects import (
    belongings,
    body,
    carriers,
    crafting,
    creatures,
    senses,
    terrain,
    travel,
)

__all__ = ["belongings", "body", "carriers", "crafting", "creatures", "senses", "terrain", "travel"]
