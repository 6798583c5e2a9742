"""What the clients have seen, and the judging of a world against it.

A world may be ahead of its clients, by what it saved but had no time to send. It is never allowed
to be behind them.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from barrowdeep.bench.crash.holdings import Holdings
from barrowdeep.bench.crash.stage import BAND_GOLD, LIVES, RELIC, TOKEN

KINDS = ("characters", "trades", "artifacts", "boss_kills", "deaths", "recruits")


class Deal(NamedTuple):
    """One item for another, as either side has confirmed it."""

    version: int
    new_holders: frozenset[tuple[int, str]]


@dataclass
class _Title:
    """Someone's right to an item. A death ends it, for the dead drop all they carry."""

    milestone: str
    holders: list[tuple[str, int]]
    """With their lives at the time. After the first come those it was since promised to."""


class Ledger:
    def __init__(self) -> None:
        self.seen = Counter(dict.fromkeys(KINDS, 0))
        self.looted = 0
        self.on_milestone: Callable[[], object] = lambda: None
        self.lost: list[str] = []
        self.doubled: set[str] = set()
        self.seconds_lost: list[float] = []
        self.kills: set[tuple[str, str]] = set()
        self._lives: dict[str, int] = {}
        self._titles: dict[int, _Title] = {}
        self._deals: set[Deal] = set()
        self._band: set[int] = set()
        """Adventurers and their items. Each is made at a milestone, wherever it has gone since."""
        self._dismissed: set[int] = set()
        self._band_gold = BAND_GOLD
        self._notes: dict[int, float] = {}
        """When each of the scribe's numbers was seen."""

    def _count(self, kind: str) -> None:
        self.seen[kind] += 1
        self.on_milestone()

    def _entitle(self, name: str, item: int, milestone: str) -> None:
        self._titles[item] = _Title(milestone, [(name, self._lives[name])])

    def saw_character(self, name: str) -> None:
        if name not in self._lives:
            self._lives[name] = LIVES
            self._count("characters")

    def saw_pack(self, name: str, items: set[int]) -> None:
        """On entering: what the world's rows hold must be what the server hands back."""
        for item, title in list(self._titles.items()):
            if title.holders == [(name, self._lives[name])] and item not in items:
                self.lost.append(f"item {item} is saved with {name}, but was not handed back")
                del self._titles[item]
        for item in items - self._titles.keys():
            self._entitle(name, item, f"the kit of {name}")

    def saw_death(self, name: str, lives: int) -> None:
        self._lives[name] = lives
        self._count("deaths")

    def saw_kill(self, name: str, boss: str) -> None:
        self.kills.add((name, boss))
        self._count("boss_kills")

    def saw_artifact(self, name: str, item: int) -> None:
        self._entitle(name, item, f"the taking of artifact {item} by {name}")
        self._count("artifacts")

    def promised(self, item: int, name: str) -> None:
        """From now on the trade may be made and saved without anyone hearing of it."""
        if title := self._titles.get(item):
            title.holders.append((name, self._lives[name]))

    def saw_trade(self, deal: Deal) -> None:
        if deal not in self._deals:
            self._deals.add(deal)
            for item, name in deal.new_holders:
                self._entitle(name, item, f"the trade of items {sorted(deal.new_holders)}")
            self._count("trades")

    def saw_band(self, adventurers: set[int], items: set[int]) -> None:
        """All of them, as a guild shows."""
        recruits, shown = adventurers - self._band, adventurers | items
        self._miss_from_band(shown, "was not handed back")
        self._band = shown
        for _ in recruits:
            self._count("recruits")

    def dismissed(self, gone: set[int]) -> None:
        """From now on they may be gone without anyone hearing of it."""
        self._dismissed |= gone

    def _miss_from_band(self, found: set[int], how: str) -> None:
        missing = sorted(self._band - self._dismissed - found)
        self.lost += [f"adventurer or item {number} of the band {how}" for number in missing]

    def saw_note(self, number: int) -> None:
        self._notes.setdefault(number, monotonic())

    def judge(self, world: Holdings, stopped_at: float) -> None:
        """Then takes the world as it is for the truth, so that each fault is counted once."""
        for name, lives in self._lives.items():
            if name not in world.lives:
                self.lost.append(f"the character {name}")
            elif world.lives[name] > lives:
                self.lost.append(f"a death of {name}")
        self.lost += [
            f"the killing of {boss} by {name}" for name, boss in self.kills - world.kills.keys()
        ]
        self.lost += {
            title.milestone
            for item, title in self._titles.items()
            if not any(
                item in world.packs[name] or world.lives.get(name, lives) < lives
                for name, lives in title.holders
            )
        }
        self.doubled |= {f"item {item}" for item, copies in world.copies.items() if copies > 1}
        self.doubled |= {f"the kill {kill}" for kill, times in world.kills.items() if times > 1}
        self.doubled.update(world.artifact_problems)
        self._judge_band(world)
        self._judge_notes(world, stopped_at)
        self._accept(world)

    def _judge_band(self, world: Holdings) -> None:
        self._miss_from_band(world.band, "was not saved")
        gold = self._band_gold if world.band_gold is None else world.band_gold
        if gold < self._band_gold:
            self.lost.append(f"{self._band_gold - gold} of the band's gold")
        elif gold > self._band_gold:
            self.doubled.add(f"{gold - self._band_gold} of the band's gold")
        self._band, self._dismissed, self._band_gold = set(world.band), set(), gold

    def _judge_notes(self, world: Holdings, stopped_at: float) -> None:
        items = (item for pack in world.packs.values() for item in pack.values())
        saved = max((int(item.get("inscription", 0)) for item in items), default=0)
        undone = [seen_at for number, seen_at in self._notes.items() if number > saved]
        self.seconds_lost.append(max(0, stopped_at - min(undone, default=stopped_at)))

    def _accept(self, world: Holdings) -> None:
        self._lives, self.kills = dict(world.lives), set(world.kills)
        self._titles, self._deals, self._notes = {}, set(), {}
        for name, pack in world.packs.items():
            for item in pack:
                if pack[item]["kind"] in (TOKEN, RELIC):
                    self._entitle(name, item, f"item {item}, which {name} had at the last start")
