"""One handler for each player command. Importing this package registers them all."""

from barrowdeep.rules.actions import (
    carrying,
    furniture,
    journeys,
    magic,
    moving,
    resting,
    shooting,
    shopping,
)

__all__ = [
    "carrying",
    "furniture",
    "journeys",
    "magic",
    "moving",
    "resting",
    "shooting",
    "shopping",
]
