"""A band's comings and goings: landing, battlefields, the quest, and sailing home."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.content.dice import roll
from barrowdeep.content.items import Artifact
from barrowdeep.content.places import Dungeon, Place
from barrowdeep.grid.grid import SIGHT
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.bands.guild import disband
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody
from barrowdeep.rules.monsters.spawning import choose_monster, spawn_with_company
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import random_square, standing_room
from barrowdeep.rules.timing.clock import TURN
from barrowdeep.world.legacies import bestow

if TYPE_CHECKING:
    from barrowdeep.world.world import World

_FOES_AHEAD = 7
_TRIES = 20


def cross_border(player: Player, place: Place) -> None:
    """Call before a character comes to a place. Companions wait on the roll while it is abroad."""
    continent, band = player.realm.content.continents.get(place.land), player.band
    if band and band.continent is not continent:
        disband(band)
        player.band = None
    if continent and not player.band:
        Band(player, continent)
        if continent.quest and continent.start_town not in player.knowledge.visited:
            player.tell(Fact.TOLD, text=continent.quest.commission)


def wake_guardian(player: Player, dungeon: Dungeon) -> None:
    """A guardian is back for any band that lacks its relic, so that no loss ends the quest."""
    if player.band and dungeon.boss and dungeon.artifact in player.band.lacking_relics():
        player.knowledge.revive(dungeon.boss)


def keep_echo(holder: Player, artifact: Artifact) -> None:
    """Call when an artifact has been taken from its holder for someone else to have."""
    band = holder.band
    if band and artifact.id in band.lacking_relics():
        band.echoes.add(artifact.id)
        holder.tell(Fact.ECHO_KEPT, text=artifact.name)


def claim_victory(world: World, band: Band) -> None:
    """Call when a band has come to a town."""
    leader, continent = band.leader, band.continent
    quest, at_court = continent.quest, leader.floor.place.id == continent.start_town
    if not (quest and at_court and leader.knowledge.revive(quest.villain)):
        return
    leader.tell(Fact.TOLD, text=quest.thanks)
    band.echoes.update(quest.relics)
    for artifact in world.content.quest_artifacts[continent.id]:
        world.release_artifact(artifact)
    band.echoes.clear()
    if not band.times_granted("bounty"):
        band.note_grant("bounty")
        custody.pay(leader, quest.bounty)
        leader.tell(Fact.BOUNTY, amount=quest.bounty)
    if not leader.honour:
        bestow(world, leader, quest.honour)
    world.note_milestone(leader)


def draw_up_enemy(band: Band) -> None:
    """Call when a band has come to a battlefield. One side may get the first round to itself."""
    leader = band.leader
    floor, clock, rng = leader.floor, leader.floor.clock, leader.floor.rng
    shunned = floor.place.excludes if isinstance(floor.place, Dungeon) else frozenset()
    kinds = (choose_monster(floor, floor.depth) for _ in range(_TRIES))
    kind = next((it for it in kinds if it and shunned.isdisjoint(it.marks)), None)
    y, x = divmod(leader.cell, floor.grid.width)
    wanted = floor.grid.cell_at(x + _FOES_AHEAD, y)
    if not kind or not (cell := standing_room(floor, wanted) if wanted else random_square(floor)):
        return
    spawn_with_company(floor, kind, cell, awake=True)
    # No more than two for each member, so that a lone traveller is not always overrun.
    for extra in list(floor.monsters)[2 * len(band.living()) :]:
        floor.remove(extra)
    leader.knowledge.meet(kind)
    leader.tell(Fact.AMBUSHED, amount=len(floor.monsters), text=kind.id)
    draw, odds = roll(rng, 100), band.continent.surprise_percent
    for monster in floor.monsters:
        monster.notice = SIGHT
        rounds = 2 if draw <= odds else 1
        clock.set(monster.alarm, clock.now + rounds * TURN - 1)
    if draw <= odds:
        leader.tell(Fact.SURPRISING)
    elif draw > 100 - odds:
        leader.tell(Fact.SURPRISED)
        for member in band.members:
            member.ready_at = clock.now + TURN
    band.rouse()
