"""A prepared character or party against one boss, on its own floor, with its escort."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np

from barrowdeep.bench.player.adventurer.mind import Adventurer
from barrowdeep.bench.player.bot import Orders
from barrowdeep.bench.player.invariants import Auditor
from barrowdeep.bench.player.outfitting import main_dungeons, outfit
from barrowdeep.bench.player.table import Table
from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Class, Race
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.lairs import Lairs
from barrowdeep.grid import lines
from barrowdeep.rules.combat.harm import banish
from barrowdeep.rules.floor import Floor, turn_seconds
from barrowdeep.rules.monsters import spawning
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.party import Fellow, Party
from barrowdeep.rules.player import Whereabouts
from barrowdeep.rules.space.squares import free_squares_near

_LONGEST_TURNS = 1500
"""A fight that lasts longer is lost."""
_OPENING_GAP = 5
_GREAT_PARTY = 3


@dataclass(frozen=True)
class Lair:
    boss: MonsterKind
    dungeon: Dungeon
    depth: int

    @property
    def advised_party(self) -> int:
        return _GREAT_PARTY if self.boss.haunt or "winners_only" in self.dungeon.laws else 1


def lairs(content: Content) -> dict[str, Lair]:
    """Of the shared world's bosses, the easiest first."""
    dungeons = main_dungeons(content)
    found = [Lair(content.monsters[it.boss], it, it.last_depth) for it in dungeons if it.boss]
    for kind in content.monsters.values():
        if kind.haunt:
            depth = kind.haunt.from_depth
            deep = (it for it in dungeons if it.first_depth <= depth < it.last_depth)
            found += [Lair(kind, it, depth) for it in deep if not it.laws][:1]
    found.sort(key=lambda lair: (lair.dungeon.advised_level, lair.depth))
    return {lair.boss.id: lair for lair in found}


def fight(
    content: Content, lair: Lair, race: Race, classes: Sequence[Class], level: int, seed: int
) -> dict[str, Any]:
    table = Table(content, seed)
    world, names = table.world, [f"Bot{n}" for n in range(len(classes))]
    players = [
        world.create_character(n, name, race, class_)
        for n, (name, class_) in enumerate(zip(names, classes, strict=True))
    ]
    for player in players:
        outfit(player, world.rng, level, lair.dungeon, lair.depth)
        if lair.boss.haunt:
            player.knowledge.slain.add(lair.boss.haunt.after)
    floor = world.floors.at(lair.dungeon, lair.depth, players)
    boss = _stage(floor, lair.boss)
    party = Party(players[0].id, "The bots", {it.id: Fellow(it.name, it.level) for it in players})
    for player, cell in zip(players, _opening_squares(floor, boss), strict=False):
        y, x = divmod(cell, floor.grid.width)
        player.whereabouts = Whereabouts(lair.dungeon.id, lair.depth, floor.serial, x, y)
        if len(players) > 1:
            world.parties[player.id] = party
        orders = Orders(seed, dungeon=lair.dungeon.id, quarry=lair.boss.id)
        table.seat(player, Adventurer(content, orders))

    def is_over() -> bool:
        return not boss.present or all(
            it.ghost or it.floor is not floor or not it.present for it in players
        )

    auditor, turn = Auditor(world), turn_seconds(content.tuning, lair.depth)
    with auditor.watching():
        table.play(_LONGEST_TURNS * turn, is_over)
        auditor.audit()
    return {
        "won": boss.hp < 0,
        "deaths": sum(it.ghost or not it.lives for it in players),
        "seconds": world.now,
        "boss_left": max(0, boss.hp) / boss.max_hp,
        "faults": auditor.faults,
    }


def _stage(floor: Floor, kind: MonsterKind) -> Monster:
    for monster in list(floor.monsters):
        banish(monster)
    ground = [cell for cell in range(floor.grid.size) if floor.is_plain(cell)]
    cell = Lairs(floor, np.array([it for it in ground if it not in floor.enclosed])).pick(
        kind, True
    )
    return spawning.spawn_with_company(floor, kind, cell or ground[0], awake=True)


def _opening_squares(floor: Floor, boss: Monster) -> list[int]:
    grid = floor.grid
    near = [cell for cell in grid.box(boss.cell, 3 * _OPENING_GAP) if floor.is_plain(cell)]
    first = min(
        filter(grid.is_free, near),
        key=lambda cell: (
            not lines.in_line(grid, cell, boss.cell),
            abs(grid.distance(cell, boss.cell) - _OPENING_GAP),
        ),
    )
    return [first, *(it for it in free_squares_near(floor, first, 4) if it != first)]


def report(
    content: Content,
    lair: Lair,
    race: Race,
    classes: Sequence[Class],
    level: int,
    party: int,
    seeds: range,
) -> dict[str, Any]:
    """The classes take turns; a party is of neighbours in that list."""
    wins = dict.fromkeys((it.id for it in classes), 0)
    fights = []
    for turn, seed in enumerate(seeds):
        members = [classes[(turn + n) % len(classes)] for n in range(party)]
        fights.append(fight(content, lair, race, members, level, seed))
        wins[members[0].id] += fights[-1]["won"]
    faults = [
        f"seed {seed} {it}"
        for seed, each in zip(seeds, fights, strict=True)
        for it in each["faults"]
    ]
    return {
        "boss": lair.boss.id,
        "level": level,
        "party": party,
        "duels": len(seeds),
        "win_percent": round(100 * sum(wins.values()) / len(seeds)),
        "deaths": sum(each["deaths"] for each in fights),
        "median_seconds": round(median(each["seconds"] for each in fights)),
        "errors": len(faults),
        "wins_by_class": wins,
        "faults": faults[:10],
    }
