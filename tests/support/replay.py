"""Plays one fixed game on real floors, and prints a digest of everything that happened."""

import hashlib
from random import Random

from barrowdeep.rules.player import Whereabouts
from barrowdeep.world.world import World
from barrowdeep_protocol.commands import Fire, PickUp, Use, Walk
from barrowdeep_protocol.common import STEPS
from tests.support.fighting import shape
from tests.support.scene import built_in_content


def digest(seed, idle_advances=False):
    content, script = built_in_content(), Random(0)
    world = World(content, Random(seed))
    players = []
    for class_ in ("ranger", "warrior"):
        player = world.create_character(1, class_, content.races["human"], content.classes[class_])
        player.whereabouts = Whereabouts("barrow_downs", 15)
        world.enter(shape(player, level=30, hp=100_000, str=118, dex=118))
        players.append(player)
    floor, history = players[0].floor, []
    for step in range(1, 600):
        player = script.choice(players)
        if idle_advances:
            world.advance(step * 0.3 - 0.17)
        world.advance(step * 0.3)
        if step % 25 == 0 and player.floor is floor:
            # Into the thick of it, since a random walk meets little.
            near = floor.grid.box(script.choice(list(floor.monsters)).cell, 1)
            floor.move(player, next(filter(floor.grid.is_free, near), player.cell))
        walk = Walk(direction=script.choice(list(STEPS)))
        use = Use(item=script.choice(player.pack.items).id)
        world.command(player, script.choice([walk, walk, walk, Fire(), PickUp(), use]))
        history.append([(p.cell, p.hp, p.exp, [e.fact.name for e in p.inbox]) for p in players])
        history.append([(m.kind.id, m.cell, m.hp) for m in floor.monsters])
        player.inbox.clear()
    assert "BLOW" in str(history) and "KILLED" in str(history)
    return hashlib.sha256(repr((history, floor.rng.random())).encode()).hexdigest()


if __name__ == "__main__":
    print(digest(seed=1))
