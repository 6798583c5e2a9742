"""Where to go next: the depth that fits its strength, and the boss it is ready for."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from barrowdeep.bench.player.adventurer.belongings import Need
from barrowdeep.bench.player.adventurer.physique import actions_a_turn, lives_by_magic
from barrowdeep.bench.player.adventurer.situation import Situation
from barrowdeep.content.catalogue import Content
from barrowdeep.content.characters import MAX_LEVEL
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.places import Dungeon

# The deepest it goes at each level, however strong it feels.
_LEVELS, _DEPTHS = (1, 4, 10, 20, 27, 32, 36, 39, 40), (1, 2, 8, 21, 33, 44, 60, 85, 127)
# The deepest it goes without each protection.
_GATES = {"free_action": 30, "fire": 38}
_TOLERABLE = 0.3
"""The share of its health that a typical fight may cost."""
_WARY_SECONDS = 600
_MOST_CURES = 95
_MEALS_A_FLOOR = 5
"""There and back, at the speed of the last fights, which burns food."""
_CLAD_LEVEL, _FEWEST_PIECES = 14, 7
_LOYALTY = 4
"""In floors."""
_CLEAR_OF_HAUNTS = 4
"""In floors: a trap door must not drop it on a foe that it is not ready for."""


@dataclass(frozen=True)
class Plan:
    dungeon: Dungeon
    depth: int
    quarry: str | None = None


def floors_to_walk(dungeon: Dungeon, depth: int) -> int:
    """Between there and the surface, where recall does not work."""
    return (depth - dungeon.first_depth) * ("no_recall" in dungeon.laws)


@cache
def _locals(content: Content, land: str, depth: int) -> list[MonsterKind]:
    common = [it for it in content.roaming_monsters[land] if not it.unique and it.level <= depth]
    return common[-24:]


class Career:
    def __init__(self, now: Situation) -> None:
        self.now, self.kit = now, now.kit
        self.conquered: set[str] = set()
        self.deepest: Counter[str] = Counter()
        self._setbacks: dict[str, float] = {}
        content = now.content
        self._homely = [
            dungeon
            for dungeon in content.dungeons.values()
            if dungeon.land == now.land
            and not dungeon.laws
            and not dungeon.challenge
            and content.towns_above(dungeon.id)
        ]

    def note_setback(self, quarry: str) -> None:
        self._setbacks[quarry] = self.now.now

    def plan(self) -> Plan:
        now, orders = self.now, self.now.orders
        if orders.dungeon:
            dungeon = now.content.dungeons[orders.dungeon]
            return Plan(dungeon, dungeon.last_depth, orders.quarry or dungeon.boss)
        if orders.style == "reckless":
            return Plan(self._homely[0], self._homely[0].last_depth)
        depth, peaked = self.fitting_depth(), self.kit.status.level == MAX_LEVEL
        if self.kit.status.level >= _CLAD_LEVEL and len(self.kit.me.worn) < _FEWEST_PIECES:
            # Death has stripped it, and a second would follow where the first did.
            depth = max(1, depth // 2)
        quests = self._quests()
        for quest in quests:
            # Once set on one, it is not put off by a small change in its pack.
            resolve = 1.3 if quest.quarry == now.quarry else 1
            if quest.depth <= (depth * (1.2 + 0.15 * peaked) + 2) * resolve and self._is_ready_for(
                quest, resolve
            ):
                return quest
        # Short of a last floor, where a boss may be waiting.
        reach = {it: min(depth, it.last_depth - bool(it.boss)) for it in self._homely}

        def margin(dungeon: Dungeon) -> int:
            """One full of a single sort of monster is harder than its depth."""
            return sum(dungeon.inhabitants.values()) // 10 * bool(dungeon.boss)

        # Changing dungeons costs a long walk down, so it keeps to that of its next boss if it can.
        awaited = [it.dungeon for it in quests[:1] if self.deepest[it.dungeon.id]]
        dungeon = max(
            (it for it in self._homely if it.first_depth <= max(1, depth - margin(it))),
            key=lambda it: (
                reach[it] + _LOYALTY * (it in awaited),
                it.id not in self.conquered,
                -it.last_depth,
            ),
        )
        return Plan(dungeon, min(reach[dungeon], self._haunted_from() - _CLEAR_OF_HAUNTS))

    def fitting_depth(self) -> int:
        kit = self.kit
        depth = int(np.interp(kit.status.level, _LEVELS, _DEPTHS))
        for protection, deepest in _GATES.items():
            if protection not in kit.me.traits | kit.me.resists | kit.me.immune:
                depth = min(depth, deepest)
        pace, max_hp = actions_a_turn(kit.me.speed), self.now.state.vitals.max_hp
        # Not every fight finds the spell running.
        pace *= 1.5 if kit.hastes_at_will() else 1
        bearable = _TOLERABLE * max_hp + min(0.015 * kit.healing(), 0.15 * max_hp)
        while depth > 1:
            kinds = _locals(kit.content, self.now.land, depth)
            tolls = sorted(kit.toll(kind, pace=pace) * kind.pack.mean() for kind in kinds)
            blasts = sorted(kit.menace(kind).worst_breath for kind in kinds)
            if tolls[len(tolls) * 2 // 3] <= bearable and blasts[-3:][0] < 0.6 * max_hp:
                break
            depth -= 1 + depth // 25
        return depth

    def _haunted_from(self) -> int:
        haunts = (kind.haunt for kind in self.now.content.monsters.values())
        return min((haunt.from_depth for haunt in haunts if haunt), default=_DEPTHS[-1])

    def _quests(self) -> list[Plan]:
        """The bosses under towns, and then those that stand between it and the title."""
        content = self.now.content
        quests = [Plan(it, it.last_depth, it.boss) for it in self._homely if it.boss]
        for kind in content.monsters.values():
            if kind.haunt:
                first, depth = content.bosses[kind.haunt.after], kind.haunt.from_depth
                if first.id not in self.conquered:
                    quests.append(Plan(first, first.last_depth, first.boss))
                else:
                    deep = (it for it in self._homely if it.first_depth <= depth <= it.last_depth)
                    quests += [Plan(it, depth, kind.id) for it in deep]
        return sorted(
            (it for it in quests if it.dungeon.id not in self.conquered or not it.dungeon.boss),
            key=lambda it: it.depth,
        )

    def _toll(self, quest: Plan) -> float:
        kit = self.kit
        hasted = bool(kit.means.get("haste"))
        kind = kit.content.monsters[quest.quarry or ""]
        return kit.toll(kind, pace=actions_a_turn(kit.me.speed + hasted))

    def _is_ready_for(self, quest: Plan, resolve: float) -> bool:
        now, kit = self.now, self.kit
        if now.now - self._setbacks.get(quest.quarry or "", -1e9) < _WARY_SECONDS:
            return False
        if kit.status.level < quest.dungeon.advised_level:
            return False
        needed = min(self._cures_for(quest), _MOST_CURES)
        great = "no_recall" in quest.dungeon.laws or self._is_last_fight(quest)
        setting_out = now.visit.dungeon is not quest.dungeon or resolve == 1
        if great and setting_out and kit.stock("full_cure") < 0.85 * needed:
            return False
        return self._toll(quest) < (now.state.vitals.max_hp + 0.8 * kit.healing()) * resolve

    def _cures_for(self, quest: Plan) -> int:
        """With some for each floor that must be walked, both ways, where recall does not work."""
        walk = floors_to_walk(quest.dungeon, quest.depth)
        cures = int(self._toll(quest) / (0.35 * self.now.state.vitals.max_hp))
        # Where death is final, there is no such thing as too many.
        return cures + quest.depth // 12 + 3 * walk + _MOST_CURES * self._is_last_fight(quest)

    def _is_last_fight(self, quest: Plan) -> bool:
        return self.now.content.monsters[quest.quarry or ""].haunt is not None

    def war_chest(self) -> list[Need]:
        """What to lay in for the next boss, once it is near the level for one."""
        kit, chest = self.kit, Counter[str]()
        for quest in self._quests():
            if kit.status.level >= quest.dungeon.advised_level - 1:
                cures = self._cures_for(quest)
                if cures < _MOST_CURES / 2 or kit.status.level == MAX_LEVEL:
                    cures = min(cures, _MOST_CURES)
                    chest |= Counter(haste=1 + cures // 4, full_cure=cures)
                    chest |= Counter(mana=cures // 3 * lives_by_magic(kit.me.class_))
            if kit.status.level == MAX_LEVEL:
                chest |= Counter(food=_MEALS_A_FLOOR * floors_to_walk(quest.dungeon, quest.depth))
        return [Need(role, number) for role, number in chest.items()]
