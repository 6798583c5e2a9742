"""What death costs, and where the dead wake."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barrowdeep.rules.characters.creation import give_kit
from barrowdeep.rules.characters.experience import forfeit_exp
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import loot
from barrowdeep.rules.player import STARTING_FOOD, Player
from barrowdeep.rules.realm import ByDeath
from barrowdeep.world.journal import CharacterDied
from barrowdeep.world.travel import to_town

if TYPE_CHECKING:
    from barrowdeep.world.world import World


def die(world: World, player: Player, death: ByDeath) -> None:
    floor, tuning = player.floor, world.content.tuning
    world.journal.milestone = True
    player.statuses.clear()
    player.hp = 0
    if "no_death" in floor.place.laws:
        player.gold -= player.gold * tuning.defeat_percent // 100
        player.tell(Fact.DEFEATED, amount=tuning.defeat_percent)
        forfeit_exp(player, tuning.defeat_percent)
    else:
        player.lives -= 1
        player.unreported_death = death
        world.announcements.append(
            CharacterDied(player.name, death.cause, floor.place, floor.depth, not player.lives)
        )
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
    player.food = max(player.food, STARTING_FOOD)
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana
    to_town(world, player)
