"""One handler for each player command. Importing this package registers them all."""

from barrowdeep.rules.actions import (
    carrying,
    furniture,
    journeys,
    lockers,
    magic,
    moving,
    praying,
    resting,
    shooting,
    shopping,
    wayfinding,
)

__all__ = [
    "carrying",
    "furniture",
    "journeys",
    "lockers",
    "magic",
    "moving",
    "praying",
    "resting",
    "shooting",
    "shopping",
    "wayfinding",
]
