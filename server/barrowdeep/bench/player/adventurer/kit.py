"""What the character has to work with: its figures, and its items and spells by what they do."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from barrowdeep.bench.player.adventurer.gear import Gear, gear_of
from barrowdeep.bench.player.adventurer.odds import Menace, menace_of
from barrowdeep.bench.player.adventurer.physique import Physique, actions_a_turn
from barrowdeep.bench.player.adventurer.uses import Purpose, boons_of, purpose_of
from barrowdeep.content.catalogue import Content, find
from barrowdeep.content.effects import Effects
from barrowdeep.content.monsters import MonsterKind
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import Aim, Cast, Command, Use
from barrowdeep_protocol.frames import Frame, ItemView, Status

_SPEEDS = {"Very Slow": -1, "Slow": 0, "Normal": 1, "Fast": 2}
_purpose_of = lru_cache(maxsize=8192)(purpose_of)


@dataclass
class Means:
    """An item or a spell."""

    purpose: Purpose
    item: ItemView | None = None
    spell: str = ""
    mana: int = 0
    sure: float = 1
    """The chance that it works."""
    uses: int = 0
    """How many are left; 0 for one that comes back by itself."""
    cost: float = 0
    """Of one use, in gold."""
    read: bool = False

    def command(self, aim: Aim = None, on_item: int | None = None) -> Command:
        if self.item:
            return Use(item=self.item.id, aim=aim, on_item=on_item)
        return Cast(spell=self.spell, aim=aim, on_item=on_item)

    def damage_to(self, kind: MonsterKind) -> float:
        purpose = self.purpose
        if purpose.only and purpose.only not in kind.tags:
            return 0
        times = 2 if purpose.element in kind.vulnerable or purpose.doubled_on in kind.tags else 1
        return purpose.damage * self.sure * (0.25 if purpose.element in kind.resists else times)


def _stat(text: str) -> int:
    return sum(map(int, text.split("/")))


class Kit:
    def __init__(self, content: Content, state: GameState) -> None:
        self.content, self.state = content, state
        self.me: Physique
        self.status: Status
        self.pack: list[ItemView] = []
        self.means: defaultdict[str, list[Means]] = defaultdict(list)
        """By role, the cheapest first."""
        self.ammo: ItemView | None = None
        self.conditions: set[str] = set()
        """The ids of statuses, and the labels of hunger and burden."""
        self.boons: set[str] = set()
        """The roles that are in effect."""
        self.drained_exp = False
        self.sapped: list[str] = []
        """The stats that matter and have been badly drained."""
        self.peak_exp = 0
        self._whole_stats: dict[str, int] = {}
        self.version = 0
        """Goes up when the items or the figures change."""
        self._statuses = {status.label: status for status in content.statuses.values()}
        self._menaces: dict[str, Menace] = {}
        self._inputs: object = None
        self._lamp: tuple[int, int] | None = None
        self._items_changed = self._status_changed = True

    def note(self, frame: Frame) -> None:
        # A lamp burning down is news at every few steps, and seldom worth a thought.
        items = [it for it in frame.items or () if not self._only_burns(it)]
        self._items_changed |= bool(items or frame.items_gone or frame.spells is not None)
        self._status_changed |= frame.status is not None

    def _only_burns(self, item: ItemView) -> bool:
        lamp, gear = self._lamp, self.gear(item) if item.worn == "light" else None
        if not gear or (lamp and lamp[0] == item.id and 0 <= lamp[1] - gear.left < gear.left / 8):
            return bool(gear)
        self._lamp = item.id, gear.left
        return False

    def update(self) -> None:
        if self._status_changed or self._items_changed:
            self._read_status()
        if self._items_changed:
            self._sort_means()
            self.version += 1
        self._items_changed = self._status_changed = False

    @property
    def prized_stats(self) -> list[str]:
        casting = self.me.class_.casting
        return ["str", "dex", "con", *([casting.stat] if casting else [])]

    def gear(self, item: ItemView) -> Gear | None:
        return gear_of(self.content, item)

    def purpose(self, effects: Effects) -> Purpose:
        return _purpose_of(self.content, effects, self.status.level)

    def _read_status(self) -> None:
        state, content = self.state, self.content
        assert state.status
        status = self.status = state.status
        self.peak_exp = 0 if status.ghost else max(self.peak_exp, status.exp)
        self.drained_exp = status.exp < 0.93 * self.peak_exp
        self.conditions, self.boons = set(), set()
        for condition in status.conditions:
            known = self._statuses.get(condition.label)
            self.conditions.add(known.id if known else condition.label)
            self.boons |= boons_of(known) if known else set()
        worn = {it.worn: gear for it in state.items.values() if it.worn and (gear := self.gear(it))}
        wards = {boon.partition(":")[2] for boon in self.boons if boon.startswith("resist:")}
        inputs = (status.level, status.stats, worn | {"light": self._lamp}, wards)
        if inputs != self._inputs:
            self._inputs, self._wards = inputs, wards
            race, class_ = find(content.races, state.race), find(content.classes, state.class_)
            assert race and class_
            stats = {stat: _stat(text) for stat, text in status.stats.items()}
            self.me = Physique(race, class_, status.level, stats, worn)
            self._menaces = {}
            for stat, value in stats.items():
                if stat not in status.drained:
                    self._whole_stats[stat] = value
            self.sapped = [
                it for it in self.prized_stats if stats[it] < 0.75 * self._whole_stats.get(it, 0)
            ]
            self._items_changed = True
        self.speed = _SPEEDS.get(status.speed, max(3, self.me.speed + ("haste" in self.boons)))
        self.pace = actions_a_turn(self.speed)

    def _sort_means(self) -> None:
        state, content = self.state, self.content
        self.pack = state.pack
        everything = [
            Means(
                self.purpose(content.spells[spell.id].effects),
                spell=spell.id,
                mana=spell.mana,
                sure=1 - spell.fail / 100,
                read=True,
            )
            for spell in state.spells
            if spell.state == "known"
        ]
        everything += filter(None, map(self.means_of, state.items.values()))
        self.means = defaultdict(list)
        for means in sorted(everything, key=lambda it: (it.cost, it.mana)):
            for role in means.purpose.roles:
                self.means[role].append(means)
        quiver = [(it, gear) for it in self.pack if (gear := self.gear(it)) and self.fits_bow(gear)]
        self.ammo = max(quiver, key=lambda it: self.me.shot(0, it[1]))[0] if quiver else None

    def means_of(self, item: ItemView) -> Means | None:
        gear = self.gear(item)
        if not (gear and gear.effects and item.verb and item.ready) or (
            item.fits and not item.worn
        ):
            return None
        kind, category = gear.kind, self.content.categories[item.category]
        means = Means(self.purpose(gear.effects), item, mana=gear.mana, read=category.read)
        if category.device is not None:
            skill = self.me.device - (kind.depth or 0) - category.device
            means.sure = 1 - 2 / skill if skill > 3 else 0.1
        if kind.charges:
            means.uses, means.cost = gear.left or 1, kind.cost / 20
        elif category.stacks and not kind.recharge:
            means.uses, means.cost = item.count, kind.cost
        return means

    def fits_bow(self, gear: Gear) -> bool:
        bow = self.me.worn.get("bow")
        fits = bow and bow.kind.launcher and bow.kind.launcher.ammo == gear.kind.category
        return bool(fits) and not gear.cursed

    def ready(self, role: str, sure: float = 0.5) -> list[Means]:
        """Those that can be used this turn."""
        mana = self.state.vitals.mana
        dazed = "blind" in self.conditions or "confused" in self.conditions
        sated = "Full" in self.conditions
        return [
            means
            for means in self.means.get(role, ())
            if means.mana <= mana
            and means.sure >= sure
            and not (dazed and means.read)
            and not (sated and "food" in means.purpose.roles)
        ]

    def hastes_at_will(self) -> Means | None:
        """A spell of haste that it can well afford."""
        spare = self.state.vitals.max_mana / 4
        spells = self.means.get("haste", ())
        return next((it for it in spells if 0 < it.mana <= spare and it.sure > 0.5), None)

    def stock(self, role: str) -> int:
        return sum(it.uses for it in self.means.get(role, ()) if self.is_enough(role, it.purpose))

    def is_enough(self, role: str, purpose: Purpose) -> bool:
        """The slighter cures are outgrown."""
        return role != "heal" or purpose.heals >= min(20, 0.8 * self.status.level)

    def healing(self) -> float:
        """The hit points that what it carries could restore in a hard fight."""
        most = 0.6 * self.state.vitals.max_hp
        total = 0.0
        for means in (*self.means.get("full_cure", ()), *self.means.get("heal", ())):
            uses = self.state.vitals.mana // means.mana if means.mana else means.uses
            if means.purpose.heals >= most / 4:
                total += uses * min(most, means.purpose.heals) * means.sure
        return total

    def menace(self, kind: MonsterKind) -> Menace:
        if not (menace := self._menaces.get(kind.id)):
            menace = self._menaces[kind.id] = menace_of(self.content, kind, self.me, self._wards)
        return menace

    def turns_to_kill(self, kind: MonsterKind, hp: float, mana: float) -> float:
        shot = self.me.shot(kind.ac, self.gear(self.ammo)) if self.ammo else 0
        steady = max(self.me.melee(kind), shot, 0.1)
        if kind.unique:
            for means in self.means.get("attack", ()):
                if means.uses and (damage := means.damage_to(kind)) > steady:
                    hp -= min(hp / damage, means.uses) * (damage - steady)
        best = hp / steady
        for means in self.means.get("attack", ()):
            if means.mana and (damage := means.damage_to(kind)) > steady:
                casts = min(mana // means.mana, hp / damage)
                best = min(best, casts + (hp - casts * damage) / steady)
        return max(1, best)

    def toll(self, kind: MonsterKind, health: float = 1, pace: float | None = None) -> float:
        """The hit points that a fight to the end should cost. With `pace`, when fully rested."""
        menace, vitals = self.menace(kind), self.state.vitals
        mana = vitals.max_mana if pace else vitals.mana
        if kind.unique:
            mana += vitals.max_mana * self.stock("mana")
        moves = self.turns_to_kill(kind, menace.hp * health, mana) * menace.moves
        harm = menace.melee + menace.magic + menace.breath * health * 0.6
        toll = harm * moves / (pace or self.pace)
        return 3 * toll + 0.3 * vitals.max_hp if menace.paralyses else toll
