"""The artifact registry: the one whereabouts of each. Only `custody` reports moves to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING, Literal

from barrowdeep.content.items import Artifact
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.world.chronicle import DAY
from barrowdeep.world.journal import Announcement, ArtifactChapter, ArtifactEvent, ArtifactFound

if TYPE_CHECKING:
    from barrowdeep.world.world import World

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


def _chapter(
    artifact: Artifact, event: ArtifactEvent, site: Player | Floor, who: int | None = None
) -> ArtifactChapter:
    if isinstance(site, Floor):
        return ArtifactChapter(artifact.id, event, who, site.place.id, site.depth)
    where = site.position()
    return ArtifactChapter(artifact.id, event, who, where.place, where.depth)


class ArtifactRegistry:
    def __init__(self, world: World, tenure: Tenure) -> None:
        self.world = world
        self.tenure = tenure
        self.records = {
            artifact.id: ArtifactRecord()
            for artifact in world.content.artifacts.values()
            if not artifact.many
        }
        self.holder_names: dict[int, str] = {}
        self.barred: set[str] = set()
        """Those that the host has kept from being generated."""
        self._sweeping = False

    def is_free(self, artifact: Artifact) -> bool:
        """Whether play may turn it up."""
        return self._can_exist(artifact) and artifact.id not in self.barred

    def is_at(self, artifact: Artifact, site: Player | Floor) -> bool:
        record = self.records[artifact.id]
        return record.floor == site.serial if isinstance(site, Floor) else record.holder == site.id

    def _can_exist(self, artifact: Artifact) -> bool:
        return artifact.many or self.records[artifact.id].state == "pool"

    def created(self, artifact: Artifact, site: Player | Floor) -> None:
        if not self._can_exist(artifact):
            raise ValueError(f"a second {artifact.id} cannot be made")
        self.moved(artifact, site)

    def moved(self, artifact: Artifact, site: Player | Floor) -> None:
        if artifact.many:
            return
        now, was = self.world.now, self.records[artifact.id]
        chapters = [_chapter(artifact, "appeared", site)] if was.state == "pool" else []
        if isinstance(site, Floor):
            if was.holder is not None:
                chapters.append(_chapter(artifact, "left", site, was.holder))
            self._enter(artifact, replace(was, holder=None, floor=site.serial), chapters)
            return
        site = site.leader
        if was.holder == site.id:
            # From one member of a band to another.
            return
        is_new = was.found_at is None
        chapters.append(_chapter(artifact, "found" if is_new else "taken", site, site.id))
        record = ArtifactRecord(site.id, None, now if is_new else was.found_at, now)
        if self.tenure.rule != "never":
            fact = Fact.ARTIFACT_LENT if self.tenure.rule == "absence" else Fact.ARTIFACT_TIMED
            site.tell(
                fact, amount=max(1, round((self._due(record) - now) / DAY)), text=artifact.name
            )
        news: list[Announcement] = [ArtifactFound(artifact, site.name)] if is_new else []
        self._enter(artifact, record, chapters, {site.id: site.name}, news)

    def destroyed(self, artifact: Artifact) -> None:
        if not (self._can_exist(artifact) or self._sweeping):
            chapter = ArtifactChapter(
                artifact.id, "returned", self.records[artifact.id].holder, None, None
            )
            self._enter(artifact, ArtifactRecord(), [chapter])

    @contextmanager
    def sweeping_strays(self) -> Iterator[None]:
        """Meanwhile, what is destroyed is a false copy, and the true one stays where it is."""
        self._sweeping = True
        try:
            yield
        finally:
            self._sweeping = False

    def dropped_by(self, artifact: Artifact, monster: MonsterKind) -> None:
        chapters = self.world.journal.chapters
        for index, chapter in reversed(list(enumerate(chapters))):
            if chapter.artifact_id == artifact.id:
                chapters[index] = replace(chapter, monster=monster.id)
                return

    def _enter(
        self,
        artifact: Artifact,
        record: ArtifactRecord,
        chapters: list[ArtifactChapter],
        names: dict[int, str] | None = None,
        news: Sequence[Announcement] = (),
    ) -> None:
        """The last thing that a report does: if anything fails, the registry has not changed."""
        world, was = self.world, self.records[artifact.id]
        records = self.records | {artifact.id: record}
        holders = {each.holder for each in records.values()}
        names = {
            who: name for who, name in (self.holder_names | (names or {})).items() if who in holders
        }
        self.records, self.holder_names = records, names
        world.journal.chapters += chapters
        world.journal.artifacts |= {artifact.id}
        if was.holder != record.holder or was.found_at != record.found_at:
            for each in (was, record):
                holder = world.characters.get(each.holder or 0)
                if site := holder or world.floors.with_serial(each.floor):
                    world.note_milestone(site)
        world.announcements += news

    def ever_at_hand(self) -> set[int]:
        """The holders who must stay in memory, since a boss's death can take from them at once."""
        content = self.world.content
        prizes = (
            dungeon.artifact for dungeon in content.dungeons.values() if dungeon.artifact_always
        )
        quested = (each.id for its in content.quest_artifacts.values() for each in its)
        records = (self.records.get(artifact_id or "") for artifact_id in (*prizes, *quested))
        return {record.holder for record in records if record and record.holder}

    def saw(self, player: Player) -> None:
        """Starts the absence clock of what a player holds again."""
        for item in (item for pack in player.packs() for item in pack.items):
            if item.artifact and not item.artifact.many:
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
