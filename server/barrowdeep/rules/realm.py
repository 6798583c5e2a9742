"""What a floor needs from the world around it, and the ways a player leaves one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from barrowdeep.content.catalogue import Content
from barrowdeep.content.items import Artifact, ItemKind
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Terrain
from barrowdeep.rules.events import Affliction

if TYPE_CHECKING:
    from barrowdeep.rules.floor import Floor
    from barrowdeep.rules.monsters.monster import Monster
    from barrowdeep.rules.player import Player

Cause = MonsterKind | Terrain | ItemKind | Affliction | None
"""What did the harm. None is a character's own magic."""


@dataclass(frozen=True)
class ByStairs:
    stairs: Terrain


@dataclass(frozen=True)
class ByFalling:
    floors: int
    """Further into the dungeon if positive."""


@dataclass(frozen=True)
class ByRecall:
    pass


@dataclass(frozen=True)
class ByDeath:
    cause: Cause


Departure = ByStairs | ByFalling | ByRecall | ByDeath


class ArtifactLedger(Protocol):
    def is_free(self, artifact: Artifact) -> bool: ...

    def created(self, artifact: Artifact, site: Player | Floor) -> None:
        """Raises, and changes nothing, if a copy exists."""

    def moved(self, artifact: Artifact, site: Player | Floor) -> None: ...

    def destroyed(self, artifact: Artifact) -> None: ...


class Realm(Protocol):
    content: Content
    news: dict[Player, None]
    """The players who may have something new to be shown."""
    unsaved_players: dict[Player, None]
    live_uniques: set[str]
    actions: int
    """Commands carried out since the start, for measuring."""

    @property
    def artifacts(self) -> ArtifactLedger: ...

    def new_item_id(self) -> int: ...

    def unique_slain(self, monster: Monster, credited: list[Player]) -> None: ...
