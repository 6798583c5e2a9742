"""The artifact registry: the one whereabouts of each. Only `custody` reports moves to it."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Literal

from barrowdeep.content.items import Artifact
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.world.journal import ArtifactChapter, ArtifactEvent, ArtifactFound

if TYPE_CHECKING:
    from barrowdeep.world.world import World

DAY = 86_400
State = Literal["pool", "floor", "held"]


@dataclass(frozen=True)
class Tenure:
    """When a held artifact goes back to the pool. Only time that the world runs counts."""

    rule: Literal["absence", "term", "never"] = "absence"
    days: int = 35


@dataclass
class ArtifactRecord:
    holder: int | None = None
    floor: int | None = None
    found_at: float | None = None
    """When it was first taken, and so became known. None while it lies unfound."""
    holder_seen_at: float = 0

    @property
    def state(self) -> State:
        return "held" if self.holder is not None else "floor" if self.floor is not None else "pool"


class ArtifactRegistry:
    def __init__(self, world: World, tenure: Tenure) -> None:
        self.world = world
        self.tenure = tenure
        self.records = {artifact_id: ArtifactRecord() for artifact_id in world.content.artifacts}
        self.holder_names: dict[int, str] = {}

    def is_free(self, artifact: Artifact) -> bool:
        return self.records[artifact.id].state == "pool"

    def created(self, artifact: Artifact, site: Player | Floor) -> None:
        if not self.is_free(artifact):
            raise ValueError(f"a second {artifact.id} cannot be made")
        self._write(artifact, "appeared", site)
        self.moved(artifact, site)

    def moved(self, artifact: Artifact, site: Player | Floor) -> None:
        world, record = self.world, self.records[artifact.id]
        if isinstance(site, Floor):
            if record.holder is not None:
                self._write(artifact, "left", site, record.holder)
                world.journal.milestone = True
            record.holder, record.floor = None, site.serial
        else:
            self._write(artifact, "found" if record.found_at is None else "taken", site, site.id)
            if record.found_at is None:
                record.found_at = world.now
                world.announcements.append(ArtifactFound(artifact, site.name))
            record.holder, record.floor, record.holder_seen_at = site.id, None, world.now
            self.holder_names[site.id] = site.name
            world.journal.milestone = True
            if self.tenure.rule != "never":
                fact = Fact.ARTIFACT_LENT if self.tenure.rule == "absence" else Fact.ARTIFACT_TIMED
                days = max(1, round((self._due(record) - world.now) / DAY))
                site.tell(fact, amount=days, text=artifact.name)
        world.journal.artifacts.add(artifact.id)
        self._forget_former_holders()

    def destroyed(self, artifact: Artifact) -> None:
        journal, record = self.world.journal, self.records[artifact.id]
        journal.chapters.append(ArtifactChapter(artifact.id, "returned", record.holder, None, None))
        journal.milestone |= record.found_at is not None
        journal.artifacts.add(artifact.id)
        self.records[artifact.id] = ArtifactRecord()
        self._forget_former_holders()

    def _forget_former_holders(self) -> None:
        holders = {record.holder for record in self.records.values()}
        self.holder_names = {who: name for who, name in self.holder_names.items() if who in holders}

    def _write(
        self, artifact: Artifact, event: ArtifactEvent, site: Player | Floor, who: int | None = None
    ) -> None:
        if isinstance(site, Floor):
            place, depth = site.place.id, site.depth
        else:
            place, depth = site.position().place, site.position().depth
        self.world.journal.chapters.append(ArtifactChapter(artifact.id, event, who, place, depth))

    def saw(self, player: Player) -> None:
        """Starts the absence clock of what a player holds again."""
        for item in player.pack.items:
            if item.artifact:
                self.records[item.artifact.id].holder_seen_at = self.world.now
                self.world.journal.artifacts.add(item.artifact.id)

    def _due(self, record: ArtifactRecord) -> float:
        if self.tenure.rule == "absence" and record.holder is not None:
            return record.holder_seen_at + self.tenure.days * DAY
        # A term runs on while the artifact lies on a floor, or dropping it would cheat the clock.
        if self.tenure.rule == "term" and record.found_at is not None:
            return record.found_at + self.tenure.days * DAY
        return inf

    def overdue(self) -> list[str]:
        """The artifacts whose time is up."""
        for record in self.records.values():
            holder = self.world.characters.get(record.holder or 0)
            if holder and holder.present:
                self.saw(holder)
        return [
            artifact_id
            for artifact_id, record in self.records.items()
            if self._due(record) <= self.world.now
        ]
