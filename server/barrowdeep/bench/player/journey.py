"""One character's life, played by a bot in process, and the report of it."""

from dataclasses import dataclass, field, replace
from typing import Any

from barrowdeep.bench.player.bot import Bot, Orders
from barrowdeep.bench.player.invariants import Auditor
from barrowdeep.bench.player.modes import BOTS
from barrowdeep.bench.player.outfitting import outfit
from barrowdeep.bench.player.questing.captain import Captain
from barrowdeep.bench.player.table import Seat, Table
from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import Class, Mode, Race
from barrowdeep.rules.player import Whereabouts
from barrowdeep.world.journal import BossSlain, Journal

HOUR = 3600
AUDIT_SECONDS = 15
_FAULTS_SHOWN = 10


@dataclass(frozen=True)
class Journey:
    race: Race
    class_: Class
    mode: Mode
    hours: float
    until_depth: int | None = None
    until_boss: str | None = None
    orders: Orders = field(default_factory=Orders)
    until_level: int | None = None

    def bot(self, content: Content, seed: int) -> Bot:
        sort = Captain if self.race.land in content.continents else BOTS[self.mode.id]
        return sort(content, replace(self.orders, seed=seed))


class Diary:
    """When each thing first happened, in game hours, to within one audit."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.levels: dict[int, float] = {}
        self.bosses: dict[str, float] = {}
        self.deepest_unscathed = 0
        """Before its first death."""

    def write(self) -> None:
        world, player = self.seat.world, self.seat.player
        hours = round(world.now / HOUR, 3)
        for level in range(len(self.levels) + 1, player.level + 1):
            self.levels[level] = hours
        if not self.seat.deaths:
            self.deepest_unscathed = self.deepest
        for news in world.announcements:
            if isinstance(news, BossSlain):
                self.bosses.setdefault(news.boss.id, hours)
        # Nothing saves or announces these here, so they would only grow.
        world.announcements.clear()
        world.journal = Journal()

    @property
    def deepest(self) -> int:
        return max(self.seat.player.knowledge.deepest.values(), default=0)


def run(content: Content, journey: Journey, seed: int) -> dict[str, Any]:
    table = Table(content, seed)
    world = table.world
    player = world.create_character(1, "Bot", journey.race, journey.class_, journey.mode)
    if dungeon := content.dungeons.get(journey.orders.dungeon or ""):
        outfit(player, world.rng, dungeon.advised_level, dungeon, dungeon.last_depth)
        player.whereabouts = Whereabouts(dungeon.id, dungeon.first_depth)
    seat = table.seat(player, journey.bot(content, seed))
    auditor, diary, end = Auditor(world), Diary(seat), journey.hours * HOUR
    diary.write()
    with auditor.watching():
        while table.playing and world.now < end and not _has_arrived(journey, diary):
            table.play(min(AUDIT_SECONDS, end - world.now))
            auditor.audit()
            diary.write()
    seat.show()
    return {
        "seed": seed,
        "class": journey.class_.id,
        "race": journey.race.id,
        "level": player.level,
        "deepest": diary.deepest,
        "bosses": list(diary.bosses),
        "deaths": len(seat.deaths),
        "game_hours": round(world.now / HOUR, 2),
        "errors": len(auditor.faults),
        "deepest_before_death": diary.deepest_unscathed,
        "title": player.honour,
        "exp": int(player.exp),
        "gold": player.gold,
        "killed_by": seat.deaths,
        "boss_hours": diary.bosses,
        "level_hours": list(diary.levels.values()),
        "faults": [f"seed {seed} {fault}" for fault in auditor.faults[:_FAULTS_SHOWN]],
        "digest": f"{seat.digest:08x}",
    } | seat.bot.report()


def _has_arrived(journey: Journey, diary: Diary) -> bool:
    deep_enough = journey.until_depth is not None and diary.deepest >= journey.until_depth
    return deep_enough or journey.until_level in diary.levels or journey.until_boss in diary.bosses
