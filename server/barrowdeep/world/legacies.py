"""What a notable kill changes: credit, winning, and the uniques that come back for winners."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from barrowdeep.content.dice import one_in
from barrowdeep.content.items import Artifact
from barrowdeep.content.monsters import Legacy
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.monsters.spawning import weaken
from barrowdeep.rules.player import Player
from barrowdeep.world.journal import ArtifactUnmade, BossSlain, Honoured, UniqueKill

if TYPE_CHECKING:
    from barrowdeep.world.world import World

_REVIVAL_SECONDS = 60
_NEVER_REVIVED_FROM = 98


def record_kill(world: World, monster: Monster, credited: list[Player]) -> None:
    floor, kind, content = monster.floor, monster.kind, world.content
    if kind.unique:
        world.journal.kills += [
            UniqueKill(player.id, kind.id, floor.place.id, floor.depth) for player in credited
        ]
    for artifact_id in sorted(world.unmade):
        doom = content.artifacts[artifact_id].unmade if artifact_id in content.artifacts else None
        if not doom or doom.weakens == kind.id:
            world.unmade.discard(artifact_id)
    if kind.id in content.bosses or kind.legacy:
        world.note_milestone(floor)
        if credited:
            world.announcements.append(BossSlain(kind, [player.name for player in credited]))
    if kind.legacy and credited:
        # A ranked dive has its own ways out, whoever's floor it borrows.
        if not floor.challenge:
            floor.impose(kind.legacy.floor_laws)
        for player in credited:
            _inherit(world, player, kind.legacy, first=player.knowledge.kills_of(kind.id) == 1)


def _inherit(world: World, player: Player, legacy: Legacy, first: bool) -> None:
    for other in legacy.also_slain:
        player.knowledge.add(player.knowledge.slain, other)
    if legacy.wins and player.standing != "winner":
        player.standing = "winner"
        bestow(world, player, world.content.tuning.winners_honour, Fact.WON)
        plan_revival(world, player)
    effects = (*(legacy.first_time if first else ()), *legacy.every_time)
    apply_effects(effects, Invocation(player.floor, player, None, player.level), player)


def bestow(world: World, player: Player, honour: str, fact: Fact = Fact.HONOURED) -> None:
    player.honour = honour
    player.tell(fact, text=honour)
    player.refresh()
    world.announcements.append(Honoured(player.name, honour))
    world.note_milestone(player)


def record_unmaking(world: World, artifact: Artifact, by: Player) -> None:
    """Whoever it weakens is weakened at once if abroad, and again each time until killed."""
    if artifact.unmade and artifact.id not in world.unmade:
        world.unmade.add(artifact.id)
        for floor in world.floors:
            for monster in floor.monsters:
                if monster.kind.id == artifact.unmade.weakens:
                    weaken(monster, artifact.unmade)
                    world.journal.floors[floor] = None
                    world.note_milestone(floor)
    world.announcements.append(ArtifactUnmade(artifact, by.name))
    world.note_milestone(by)


def plan_revival(world: World, player: Player) -> None:
    key = ("revival", player.id)
    if player.standing == "winner" and not world.agenda.has(key):
        world.agenda.set(key, world.now + _REVIVAL_SECONDS, partial(_revive_one, world, player))


def _revive_one(world: World, player: Player) -> None:
    if not player.present or "peaceful" in player.floor.laws or player.standing != "winner":
        return
    plan_revival(world, player)
    content = world.content
    kind = world.rng.choice([kind for kind in content.monsters.values() if kind.unique])
    lasting = kind.never_revives or kind.level >= _NEVER_REVIVED_FROM or kind.id in content.bosses
    if not lasting and one_in(world.rng, kind.level + 1) and player.knowledge.revive(kind.id):
        player.tell(Fact.UNIQUE_RETURNS, text=kind.name)
