"""What death costs, and where the dead wake."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.content.places import Dungeon
from barrowdeep.rules.characters.creation import give_kit
from barrowdeep.rules.characters.experience import forfeit_exp
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.player import STARTING_FOOD, Player
from barrowdeep.rules.realm import ByDeath, ByRetiring
from barrowdeep.world.journal import CharacterBeaten, CharacterDied
from barrowdeep.world.legacies import bestow
from barrowdeep.world.travel import to_town

if TYPE_CHECKING:
    from barrowdeep.world.world import World


_BATTERED_STACKS = 3


def die(world: World, player: Player, death: ByDeath) -> None:
    floor, tuning = player.floor, world.content.tuning
    world.journal.milestone = True
    player.statuses.clear()
    player.hp = 0
    if "non_lethal" in floor.laws:
        _batter_pack(world, player)
        world.announcements.append(CharacterBeaten(player.name, death.cause))
    elif "no_death" in floor.laws:
        player.gold -= player.gold * tuning.defeat_percent // 100
        player.tell(Fact.DEFEATED, amount=tuning.defeat_percent)
        forfeit_exp(player, tuning.defeat_percent)
    else:
        _lose_a_life(world, player, death)
    if player.lives:
        player.food = max(player.food, STARTING_FOOD)
        player.refresh()
        player.hp, player.mana = player.max_hp, player.figures.max_mana
        to_town(world, player)


def _batter_pack(world: World, player: Player) -> None:
    player.tell(Fact.OUTFOUGHT)
    frail = [item for item in player.pack.items if item.category.stacks]
    for item in world.rng.sample(frail, min(_BATTERED_STACKS, len(frail))):
        custody.destroy(item, player.pack, 1)
        player.tell(Fact.ITEM_DESTROYED, item=item, amount=1)


def _lose_a_life(world: World, player: Player, death: ByDeath) -> None:
    floor, tuning = player.floor, world.content.tuning
    player.lives = 0 if "final_death" in floor.laws else player.lives - 1
    player.unreported_death = death
    world.announcements.append(
        CharacterDied(player.name, death.cause, floor.place, floor.depth, not player.lives)
    )
    if isinstance(floor.place, Dungeon):
        world.chronicle.rank(floor.place, player, floor.depth, "died")
    if player.standing == "winner":
        player.standing, player.honour = "fallen", None
        player.tell(Fact.FELL_FROM_GRACE)
    loses_gear = player.level >= tuning.keeps_gear_below_level or not player.lives
    if loses_gear:
        loot.spill(player.pack, floor, player.cell, player.id)
        world.floors.hold(floor, player)
    if not player.lives:
        return
    player.tell(Fact.REVIVED, amount=tuning.death_exp_percent)
    forfeit_exp(player, tuning.death_exp_percent)
    if loses_gear:
        give_kit(player, world.rng)
        seconds = (
            world.floors.hold_time(floor) - world.now if floor.depth else tuning.litter_seconds
        )
        player.tell(Fact.GEAR_LEFT, amount=round(seconds / 60))


def retire(world: World, player: Player, way: ByRetiring) -> None:
    """The character is played no more. Its artifacts go back to the pool."""
    for item in player.pack.items:
        if item.artifact:
            custody.destroy(item, player.pack)
    player.lives = 0
    player.unreported_death = way
    bestow(world, player, world.content.tuning.retired_honour)
