"""What death costs, and where the dead wake."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from barrowdeep.content import grammar
from barrowdeep.content.items import ItemKind
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon, Terrain
from barrowdeep.rules.bands.guild import disband
from barrowdeep.rules.characters.experience import forfeit_exp
from barrowdeep.rules.characters.revival import restore_health
from barrowdeep.rules.events import Affliction, Fact
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath, ByRetiring, Cause
from barrowdeep.world.company.parties import part_company
from barrowdeep.world.journal import CharacterBeaten, CharacterDied
from barrowdeep.world.legacies import bestow
from barrowdeep.world.moving.arrival import rise_as_ghost
from barrowdeep.world.moving.travel import to_town

if TYPE_CHECKING:
    from barrowdeep.world.world import World


_BATTERED_STACKS = 3


def die(world: World, player: Player, death: ByDeath) -> None:
    floor, tuning = player.floor, world.content.tuning
    world.note_milestone(player)
    player.statuses.clear()
    player.hp = 0
    if "non_lethal" in floor.laws:
        _batter_pack(world, player)
        world.announcements.append(CharacterBeaten(player.name, death.cause))
    elif "no_death" in floor.laws:
        player.gold -= player.gold * tuning.defeat_percent // 100
        for companion in player.band.companions if player.band else ():
            custody.pay(companion, -(companion.gold * tuning.defeat_percent // 100))
        player.tell(Fact.DEFEATED, amount=tuning.defeat_percent)
        forfeit_exp(player, tuning.defeat_percent)
    else:
        _lose_a_life(world, player, death)
    if not player.lives:
        return
    restore_health(player)
    if player.ghost:
        rise_as_ghost(world, player, floor)
    else:
        to_town(world, player)


def _batter_pack(world: World, player: Player) -> None:
    player.tell(Fact.OUTFOUGHT)
    frail = [item for item in player.pack.items if item.category.stacks]
    for item in world.rng.sample(frail, min(_BATTERED_STACKS, len(frail))):
        custody.destroy(item, player.pack, 1)
        player.tell(Fact.ITEM_DESTROYED, item=item, amount=1)


def _lose_a_life(world: World, player: Player, death: ByDeath) -> None:
    floor, tuning = player.floor, world.content.tuning
    player.lives = 0 if "final_death" in floor.laws else player.lives - bool(player.mode.lives)
    player.unreported_death = replace(death, pack=player.pack.items)
    if not player.run:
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
        player.fate = f"killed by {cause_text(death.cause)}"
        _break_up_band(player)
        part_company(world, player.id)
        return
    player.ghost = True
    player.tell(Fact.NOW_A_GHOST)
    if loses_gear:
        seconds = (
            world.floors.hold_time(floor) - world.now if floor.depth else tuning.litter_seconds
        )
        player.tell(Fact.GEAR_LEFT, amount=round(seconds / 60))


def _break_up_band(player: Player) -> None:
    """The dead are carried to a guild, where the account's next character can find them."""
    if player.band:
        disband(player.band)


def cause_text(cause: Cause) -> str:
    match cause:
        case MonsterKind():
            return grammar.some(cause)
        case Terrain():
            return cause.name
        case ItemKind():
            return grammar.counted(cause.name, 1)
        case Affliction():
            return cause.name.lower()
    return "magic gone astray"


def retire(world: World, player: Player, way: ByRetiring) -> None:
    """The character is played no more. Its artifacts go back to the pool."""
    world.note_milestone(player)
    for item in player.pack.items:
        if item.artifact:
            custody.destroy(item, player.pack)
    player.lives = 0
    player.fate = way.fate
    _break_up_band(player)
    player.unreported_death = way
    part_company(world, player.id)
    if way.honoured:
        prize = player.floor.prize
        bestow(world, player, prize.honour if prize else world.content.tuning.retired_honour)
