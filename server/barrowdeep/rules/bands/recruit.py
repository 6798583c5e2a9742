"""An adventurer in the making."""

from dataclasses import dataclass

from barrowdeep.content.characters import Race
from barrowdeep.rules.bands.companion import Companion
from barrowdeep.rules.characters.schooling import Upbringing


@dataclass
class Recruit:
    name: str
    race: Race
    rolled: Upbringing
    gold: int
    shaped: Companion | None = None
    """As it would be with the choices last made for it."""
