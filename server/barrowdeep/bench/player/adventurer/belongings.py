"""What to wear, what to keep, and what to leave behind."""

from collections import Counter, defaultdict
from functools import cache
from math import sqrt
from typing import NamedTuple

from barrowdeep.bench.player.adventurer.gear import Gear
from barrowdeep.bench.player.adventurer.kit import Kit
from barrowdeep.bench.player.adventurer.physique import Physique, lives_by_magic
from barrowdeep.bench.player.adventurer.situation import Ideas, Situation
from barrowdeep.content.catalogue import Content
from barrowdeep_protocol.commands import Drop, PickUp, TakeOff, Wear
from barrowdeep_protocol.frames import ItemView

KEPT = 1_000_000
"""Added to the rank of what is for use, not for sale."""
_MOST_WEARINGS = 3
_NOTICEABLE = 0.3
QUIVER = 40
_ROOM_FOR_FINDS = 5


class Need(NamedTuple):
    role: str
    number: int


# What it keeps when it finds them, though it would not buy so many.
_HOARDS = (Need("full_cure", 99), Need("haste", 8), Need("recall", 1), Need("attack", 2))
_FOR_GREAT_FIGHTS = (Need("invulnerable", 20), Need("haste", 20), Need("resist:fire", 1))


def needs(kit: Kit) -> list[Need]:
    """In the order to buy them. A role can come twice: a few first, and more if gold allows."""
    level = kit.status.level
    seasoned, veteran = level >= 14, level >= 26
    lamp = kit.me.worn.get("light")
    wanted = [
        Need("food", 3 + level // 6 + 18 * max(0, kit.me.speed - 1)),
        Need("fuel", 3 if lamp and lamp.kind.refillable else 0),
        Need("restore:str", "str" in kit.status.drained),
        Need("recall", 0 if level < 6 else 2),
        Need("blink", 2),
        Need("heal", 2),
        Need("uncurse", any(gear.cursed for gear in kit.me.worn.values())),
        Need("teleport", 3 * (level >= 7)),
        *(Need(f"restore:{stat}", 1) for stat in kit.status.drained if stat in kit.prized_stats),
        Need("restore:exp", kit.drained_exp),
        Need("blink", 4 + 2 * seasoned),
        Need("heal", 4 + level // 4),
        Need("recall", 4 * seasoned),
        Need("teleport", 6 * seasoned + 4 * veteran),
        Need("full_cure", (level >= 18) + 3 * veteran + max(0, level - 31)),
        Need("haste", (level >= 18) + 2 * veteran),
        Need("mana", (seasoned + 2 * veteran) * lives_by_magic(kit.me.class_)),
        Need("see_invisible", 3 * (level >= 22 and "see_invisible" not in kit.me.traits)),
        Need("identify", 0 if level < 12 else level // 2),
        Need("restore:str", 2 * veteran),
        Need("restore:exp", 2 * veteran),
    ]
    return [need for need in wanted if need.number]


@cache
def _first_levels(content: Content, class_: str) -> dict[str | None, int]:
    """For each book, when a class can first learn from it."""
    terms = [
        (it.classes[class_].level, it.book)
        for it in content.spells.values()
        if class_ in it.classes
    ]
    return {book: level for level, book in sorted(terms, reverse=True)}


def best_slot(me: Physique, gear: Gear, sort: str, slots: list[str]) -> tuple[float, str]:
    """What wearing it would gain, and where."""
    if gear.cursed or gear.winners_only:
        return -1, ""
    free = [
        slot
        for slot in slots
        if slot.endswith(sort) and not (slot in me.worn and me.worn[slot].cursed)
    ]
    gains = [(me.wearing(slot, gear).merit() - me.merit(), slot) for slot in free]
    return max(gains, key=lambda gain: gain[0], default=(-1, ""))


class Belongings:
    def __init__(self, now: Situation) -> None:
        self.now, self.kit = now, now.kit
        self._wearings: Counter[int] = Counter()
        self._dropped: set[int] = set()
        self._gains: dict[Gear, tuple[float, str]] = {}
        self._gains_for: Physique | None = None
        self._ranks: dict[int, float] = {}
        self._ranked_version = self._tidy_version = -1

    def gain(self, item: ItemView) -> tuple[float, str]:
        kit = self.kit
        if self._gains_for is not kit.me:
            self._gains, self._gains_for = {}, kit.me
        if not (item.fits and (gear := kit.gear(item))):
            return -1, ""
        if gear not in self._gains:
            self._gains[gear] = best_slot(kit.me, gear, item.fits, self.now.state.slots)
        return self._gains[gear]

    def is_useful_book(self, item: ItemView) -> bool:
        levels = _first_levels(self.now.content, self.kit.me.class_.id)
        return levels.get(item.kind, 99) <= self.kit.status.level + 1

    @property
    def ranks(self) -> dict[int, float]:
        """How much it would mind losing each thing in its pack."""
        if self._ranked_version != self.kit.version:
            self._ranked_version, self._ranks = self.kit.version, self._rank(self.kit.pack)
        return self._ranks

    def would_keep(self, item: ItemView) -> bool:
        stacks = any(held.kind == item.kind for held in self.kit.pack)
        return stacks or self._rank([*self.kit.pack, item])[item.id] >= KEPT

    def _rank(self, items: list[ItemView]) -> dict[int, float]:
        """Each want in turn claims the best stacks for it, while there is room to spare."""
        kit = self.kit
        ranks = {item.id: self._sale_value(item) for item in items}
        by_role: defaultdict[str, list[ItemView]] = defaultdict(list)
        for item in sorted(items, key=lambda it: (-self._potency(it), it.id)):
            for role in self._roles(item):
                by_role[role].append(item)
        books = [Need(role, 1) for role in by_role if role.startswith("book:")]
        wants = [*books, Need("torch", 2), *needs(kit), Need("ammo", QUIVER // 2), *_HOARDS]
        wants += _FOR_GREAT_FIGHTS if kit.status.level >= 26 else ()
        wants += [Need("mana", 20)] * (self.now.state.vitals.max_mana > 50)
        kept: set[int] = set()
        for role, number in wants:
            for item in by_role[role]:
                if number <= 0 or len(kept) >= self.now.state.pack_size - _ROOM_FOR_FINDS:
                    break
                if item.id not in kept:
                    kept.add(item.id)
                    ranks[item.id] += KEPT
                means = kit.means_of(item) if role != "attack" else None
                number -= means.uses if means and means.uses else item.count
        return ranks

    def _potency(self, item: ItemView) -> float:
        if not (gear := self.kit.gear(item)):
            return 0
        purpose = self.kit.purpose(gear.effects)
        if item.ammo:
            return item.count * self.kit.me.shot(0, gear)
        uses = gear.left if gear.kind.charges or gear.kind.fuel else item.count
        return (min(purpose.heals, 300) + purpose.damage + 1) * sqrt(
            5 if gear.kind.recharge and purpose.damage else uses
        )

    def _roles(self, item: ItemView) -> list[str]:
        kit = self.kit
        if not (gear := kit.gear(item)) or gear.cursed:
            return []
        if item.ammo:
            return ["ammo"] * kit.fits_bow(gear)
        if gear.kind.fuel:
            lamp = kit.me.worn.get("light")
            return ["torch"] * bool(
                gear.left and not (lamp and (lamp.kind.refillable or not lamp.kind.fuel))
            )
        if item.fits or (gear.kind.charges and item.identified and not gear.left):
            return []
        if not gear.effects:
            return [f"book:{item.kind}"] * self.is_useful_book(item)
        purpose = kit.purpose(gear.effects)
        if gear.kind.recharge and "attack" not in purpose.roles:
            # One use now and then is not worth a slot that could hold a stack.
            return sorted(purpose.roles & {"haste", "resist:fire"})
        if "attack" in purpose.roles and purpose.damage < 0.7 * kit.me.blows * (
            kit.me.dice + kit.me.to_dam
        ):
            return []
        return sorted(role for role in purpose.roles if kit.is_enough(role, purpose))

    def _sale_value(self, item: ItemView) -> float:
        """Less for weight, which costs speed in the end."""
        depth, gear = self.now.visit.depth, self.kit.gear(item)
        if not gear:
            worth: float = 60 + 20 * depth
        elif item.identified:
            worth = gear.worth * item.count + 5000 * (self.gain(item)[0] > _NOTICEABLE)
            worth += 5000 * bool({"gain", "enchant"} & self.kit.purpose(gear.effects).roles)
            worth = min(worth, 30_000)
        elif gear.cursed or gear.kind.chest or (item.ammo and not self.kit.fits_bow(gear)):
            worth = 0
        else:
            worth = (
                gear.worth * item.count
                + 20
                + depth * (10 + depth / 2)
                + 5000 * (self.gain(item)[0] > 3)
            )
        return worth / (1 + item.weight * item.count / 150)

    @property
    def least_worth_carrying(self) -> float:
        return 4 + self.kit.status.level**2 / 5

    @property
    def load(self) -> int:
        return sum(item.weight * item.count for item in self.now.state.items.values())

    def tidy(self) -> Ideas:
        kit, state = self.kit, self.now.state
        if self._tidy_version == kit.version:
            return
        yield from self._wear_better()
        worst = sorted(kit.pack, key=lambda it: (self.ranks[it.id], it.id))
        heavy, crowded = self.load > kit.me.load_limit, len(worst) >= state.pack_size
        if heavy:
            worst.sort(key=lambda it: self.ranks[it.id] / max(1, it.weight * it.count))
        for item in worst[:2]:
            junk = self.ranks[item.id] < self.least_worth_carrying and self.now.visit.depth
            if (heavy and self.ranks[item.id] < KEPT) or (crowded and self.now.visit.depth) or junk:
                self._dropped.add(item.id)
                self.now.visit.looted.add(state.at)
                yield Drop(item=item.id)
        self._tidy_version = kit.version

    def _wear_better(self) -> Ideas:
        kit = self.kit
        known = [it for it in kit.pack if it.identified and self._wearings[it.id] < _MOST_WEARINGS]
        for item in sorted(known, key=lambda it: -self.gain(it)[0]):
            gain, slot = self.gain(item)
            if gain <= _NOTICEABLE:
                return
            # Of two rings, wearing a third replaces the first.
            rivals = [it for it in self.now.state.equipment if it.fits == item.fits]
            if len(rivals) > 1 and rivals[0].worn != slot:
                yield TakeOff(item=rivals[1].id)
            else:
                self._wearings[item.id] += 1
                yield Wear(item=item.id)

    def gather(self) -> Ideas:
        """What is underfoot, if it is better than the worst thing carried."""
        kit, state = self.kit, self.now.state
        lying = [it for it in state.underfoot if it.id not in self._dropped]
        if not lying:
            return
        ranks = self._rank([*kit.pack, *lying])
        crowded = len(kit.pack) >= state.pack_size - 1
        least = min(ranks[it.id] for it in kit.pack) if crowded else 0
        for item in sorted(lying, key=lambda it: -ranks[it.id]):
            joins = any(
                held.kind == item.kind and held.identified and ranks[held.id] >= KEPT
                for held in kit.pack
                if self.now.content.categories[held.category].stacks
            )
            if (joins and item.identified) or ranks[item.id] > max(
                least, self.least_worth_carrying
            ):
                yield PickUp(item=item.id)
