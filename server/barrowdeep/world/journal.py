"""What has happened in the world that is still to be saved or announced."""

from dataclasses import dataclass, field
from typing import Literal

from barrowdeep.content.items import Artifact
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Place
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Cause

ArtifactEvent = Literal["appeared", "found", "taken", "left", "returned"]


@dataclass(frozen=True)
class ArtifactChapter:
    """`found` is the first taking since it appeared; `returned` is to the pool."""

    artifact_id: str
    event: ArtifactEvent
    character_id: int | None
    place: str | None
    depth: int | None
    monster: str | None = None
    """What dropped it, when it appeared."""


@dataclass(frozen=True)
class UniqueKill:
    character_id: int
    monster: str
    place: str
    depth: int


@dataclass(frozen=True)
class BossSlain:
    boss: MonsterKind
    by: list[str]


@dataclass(frozen=True)
class ArtifactFound:
    artifact: Artifact
    by: str


@dataclass(frozen=True)
class CharacterDied:
    name: str
    cause: Cause
    place: Place
    depth: int
    for_good: bool


@dataclass(frozen=True)
class CharacterBeaten:
    name: str
    cause: Cause


@dataclass(frozen=True)
class Honoured:
    name: str
    honour: str


@dataclass(frozen=True)
class ArtifactUnmade:
    artifact: Artifact
    by: str


Announcement = (
    BossSlain | ArtifactFound | ArtifactUnmade | CharacterDied | CharacterBeaten | Honoured
)


@dataclass
class Journal:
    floors: dict[Floor, None] = field(default_factory=dict)
    expired_floors: list[int] = field(default_factory=list)
    artifacts: set[str] = field(default_factory=set)
    chapters: list[ArtifactChapter] = field(default_factory=list)
    kills: list[UniqueKill] = field(default_factory=list)
    parties: set[int] = field(default_factory=set)
    """The leaders of those that have changed or ended."""
    rolls: set[int] = field(default_factory=set)
    """The accounts whose roll of adventurers has changed."""
    deleted_characters: list[int] = field(default_factory=list)
    witnesses: set[Player | Floor] = field(default_factory=set)
    """Who and where could give away a *milestone*: what nobody may see until it is committed."""
