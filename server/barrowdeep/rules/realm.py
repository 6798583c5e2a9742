"""What a floor needs from the world around it, and the ways a player leaves one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from barrowdeep.content.catalogue import Content
from barrowdeep.content.continents import Ambush
from barrowdeep.content.items import Artifact, ItemKind
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Terrain
from barrowdeep.rules.events import Affliction

if TYPE_CHECKING:
    from barrowdeep.rules.bands.companion import Companion
    from barrowdeep.rules.floor import Floor
    from barrowdeep.rules.items.item import Item
    from barrowdeep.rules.monsters.monster import Monster
    from barrowdeep.rules.party import Party
    from barrowdeep.rules.player import Player

Cause = MonsterKind | Terrain | ItemKind | Affliction | None
"""What did the harm. None is a character's own magic."""


@dataclass(frozen=True)
class ByStairs:
    direction: Literal["up", "down"]


@dataclass(frozen=True)
class ByEntrance:
    """From the surface, into what lies underfoot."""

    place: str


@dataclass(frozen=True)
class ByRoad:
    """Across the surface, to a town or to a dungeon's entrance."""

    place: str


@dataclass(frozen=True)
class ByFalling:
    floors: int
    """Further into the dungeon if positive."""


@dataclass(frozen=True)
class ByRecall:
    pass


@dataclass(frozen=True)
class ByRenewal:
    """The floor has been replaced by another at the same depth."""


@dataclass(frozen=True)
class ByRetiring:
    """Any end but death."""

    fate: str = "retired"
    honoured: bool = True


@dataclass(frozen=True)
class ByDeath:
    cause: Cause
    pack: tuple[Item, ...] = ()
    """What the character had at the end."""


@dataclass(frozen=True)
class ByAmbush:
    """From the overland to a battlefield."""

    ambush: Ambush


Journey = ByStairs | ByEntrance | ByRoad | ByFalling | ByRecall | ByRenewal | ByAmbush
Departure = Journey | ByRetiring | ByDeath
Deck = tuple[tuple[str, ...], tuple[str, ...]]
"""A flavoured category's kinds, and the flavours that are dealt to them."""


class ArtifactLedger(Protocol):
    def is_free(self, artifact: Artifact) -> bool: ...

    def created(self, artifact: Artifact, site: Player | Floor) -> None:
        """Raises, and changes nothing, if a copy exists."""

    def moved(self, artifact: Artifact, site: Player | Floor) -> None: ...

    def destroyed(self, artifact: Artifact) -> None: ...

    def dropped_by(self, artifact: Artifact, monster: MonsterKind) -> None:
        """Adds to the story of one just created."""


class Realm(Protocol):
    content: Content
    news: dict[Player, None]
    """The players who may have something new to be shown."""
    unsaved_players: dict[Player, None]
    parties: dict[int, Party]
    """By the id of each member."""
    live_uniques: set[str]
    rolls: dict[int, list[Companion]]
    """By account, the adventurers who wait at the guilds."""
    grants: dict[int, dict[str, int]]
    """By account, how often it has had each rationed gift. Saved with its roll."""
    actions: int
    """Commands carried out since the start, for measuring."""

    @property
    def seed(self) -> int: ...

    @property
    def entrances(self) -> dict[str, dict[str, tuple[int, int]]]:
        """For each overland, the x and y of each dungeon that has been put in its wild."""

    @property
    def decks(self) -> dict[str, Deck]: ...

    @property
    def unmade(self) -> set[str]:
        """The artifacts whose unmaking still weakens someone."""

    @property
    def artifacts(self) -> ArtifactLedger: ...

    def new_item_id(self) -> int: ...

    def note_milestone(self, site: Player | Floor) -> None: ...

    def note_roll(self, account_id: int) -> None:
        """The account's roll has changed."""

    def claim_outfit(self, account_id: int) -> bool:
        """Whether the account may have one more full outfit for nothing. If so, it has had it."""

    def notable_slain(self, monster: Monster, credited: list[Player]) -> None:
        """A unique, or anything else with a legacy."""

    def release_artifact(self, artifact: Artifact) -> None: ...

    def artifact_unmade(self, artifact: Artifact, by: Player) -> None: ...
