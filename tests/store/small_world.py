"""The built-in content with floors that are quick to make and soon forgotten."""

from dataclasses import replace
from functools import cache

from msgspec.structs import replace as amended

from barrowdeep.content.dice import Dice
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep.rules.player import Whereabouts
from barrowdeep.rules.space.squares import standing_room
from tests.support.scene import built_in_content


@cache
def with_small_floors():
    content = built_in_content()
    few = {"monsters": Dice(2), "items": Dice(2), "gold": Dice(1), "wanderer_turns": 0}
    # A river would leave so small a floor little else.
    bare = {"width": 44, "height": 22, "vault_percent": 0, "pit_percent": 0, "rivers": 0}
    bare["shop_percent"] = 100
    dungeons = {name: amended(each, **few, **bare) for name, each in content.dungeons.items()}
    return replace(content, dungeons=dungeons)


@cache
def small_content():
    content = with_small_floors()
    tuning = amended(
        content.tuning,
        held_floor_seconds_per_depth=2,
        empty_floor_seconds=5,
        boss_floor_seconds=1,
        boss_artifact_one_in=1,
    )
    return replace(content, tuning=tuning)


def put(world, player, place, depth=0):
    """Returns the floor."""
    world.withdraw(player)
    player.whereabouts = Whereabouts(place, depth)
    world.enter(player)
    return player.floor


def act(world, player, command):
    """Waits for its turn, if it must."""
    world.command(player, command)
    while player.present and player.queue:
        world.advance(world.now + 0.25)


def slay(world, player, kind_id):
    """The one on its floor, or else one made for the purpose."""
    floor = player.floor
    monster = next((each for each in floor.monsters if each.kind.id == kind_id), None)
    monster = monster or spawn(
        floor, world.content.monsters[kind_id], standing_room(floor, player.cell)
    )
    hurt(monster, monster.hp + 1, player, None)
    world.settle(floor)
