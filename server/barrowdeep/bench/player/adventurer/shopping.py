"""A visit to town: sell in every shop, then spend on what helps most."""

from collections import Counter
from dataclasses import dataclass

from barrowdeep.bench.player.adventurer.belongings import (
    KEPT,
    QUIVER,
    Belongings,
    Need,
    needs,
)
from barrowdeep.bench.player.adventurer.gear import Gear
from barrowdeep.bench.player.adventurer.physique import lives_by_magic
from barrowdeep.bench.player.adventurer.situation import Ideas, Situation
from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Terrain, Town
from barrowdeep.rules.characters.tables import MAX_STAT
from barrowdeep_protocol.commands import Buy, Sell
from barrowdeep_protocol.frames import Ware

_BARE_NEEDS, _ESSENTIAL_NEEDS = 3, 9
_POCKETABLE = 11
"""In tenths of a pound: what it buys even when overloaded."""
_BARGAIN = 0.1
_SURE_ENCHANTMENT = 9
_MOST_PURCHASES = 150


def _is_shop(terrain: Terrain) -> bool:
    return terrain.shop is not None


def dearest_market(content: Content, land: str) -> str:
    def premium(town: Town) -> int:
        shops = (content.terrain[terrain].shop for terrain in town.legend.values())
        return max((content.shops[shop].premium for shop in shops if shop), default=0)

    dungeons = (it for it in content.dungeons.values() if it.land == land)
    return max((town for it in dungeons for town in content.towns_above(it.id)), key=premium).id


@dataclass
class Offer:
    door: int
    ware: Ware
    gear: Gear


class Errand:
    def __init__(self, now: Situation, belongings: Belongings, war_chest: list[Need]) -> None:
        self.now, self.kit, self.belongings = now, now.kit, belongings
        self.war_chest = war_chest
        self._unseen = now.visit.chart.where(_is_shop)
        self._shelves: dict[int, list[Offer]] = {}
        self._purchases = 0
        self._bought: set[str | None] = set()
        """Kinds that it does not sell again on this visit."""

    def run(self) -> Ideas:
        now, state = self.now, self.now.state
        if shop := state.shop:
            self._shelves[state.at] = [
                Offer(state.at, ware, gear)
                for ware in shop.wares
                if (gear := self.kit.gear(ware.item))
            ]
            yield from self._sell(dict(shop.offers))
            self._unseen = [door for door in self._unseen if door != state.at]
        yield from now.go(self._unseen)
        if self._purchases < _MOST_PURCHASES and (choice := self._choose()):
            offer, count = choice
            if offer.door == state.at:
                self._purchases += 1
                self._bought.add(None if offer.ware.item.fits else offer.ware.item.kind)
                yield Buy(item=offer.ware.item.id, price=offer.ware.price, count=count)
            yield from now.go([offer.door])

    def _sell(self, offers: dict[int, int]) -> Ideas:
        ranks = self.belongings.ranks
        for item in self.kit.pack:
            gear = self.kit.gear(item)
            # A keeper with a small purse pays no more than it holds.
            fair = not gear or offers.get(item.id, 0) >= min(gear.worth / 6, 2500)
            spare = ranks[item.id] < KEPT and not (item.kind and item.kind in self._bought)
            if item.id in offers and spare and fair:
                yield Sell(item=item.id, price=offers[item.id], count=item.count)

    def _choose(self) -> tuple[Offer, int] | None:
        kit, state = self.kit, self.now.state
        spare = kit.me.load_limit - self.belongings.load
        held = {item.kind for item in kit.pack}
        offers = [
            offer
            for shelf in self._shelves.values()
            for offer in shelf
            if offer.ware.price <= kit.status.gold
            and (offer.gear.weight < max(spare, _POCKETABLE) or offer.ware.item.fits)
            and (len(kit.pack) < state.pack_size or offer.ware.item.kind in held)
        ]
        wanted = needs(kit)
        if choice := self._first_lacking(offers, wanted[:_BARE_NEEDS], 1) or self._tool(offers):
            return choice
        if choice := self._first_lacking(offers, wanted[:_ESSENTIAL_NEEDS], 0.7):
            return choice
        best = max(offers, key=self._value_for_money, default=None)
        if best and self._value_for_money(best) * kit.status.level > _BARGAIN:
            return best, 1
        # The rest must leave gold for gear.
        if choice := self._first_lacking(offers, [*wanted, *self.war_chest], 0.6):
            return choice
        return (best, 1) if best and self._benefit(best) > 0 else None

    def _value_for_money(self, offer: Offer) -> float:
        return self._benefit(offer) / (offer.ware.price + 30)

    def _first_lacking(
        self, offers: list[Offer], wanted: list[Need], share: float
    ) -> tuple[Offer, int] | None:
        choices = (self._supply(offers, need.role, need.number, share) for need in wanted)
        return next(filter(None, choices), None)

    def _supply(
        self, offers: list[Offer], role: str, count: int, share: float
    ) -> tuple[Offer, int] | None:
        kit = self.kit
        budget, lacking = kit.status.gold * share, count - kit.stock(role)
        by_spell = any(it.mana and it.sure > 0.7 for it in kit.means.get(role, ()))
        if lacking <= 0 or (
            by_spell and role in ("identify", "might", "haste", "uncurse", "see_invisible")
        ):
            return None
        fitting = [
            offer
            for offer in offers
            if role in kit.purpose(offer.gear.effects).roles
            and kit.is_enough(role, kit.purpose(offer.gear.effects))
            and self.now.content.categories[offer.ware.item.category].stacks
            and offer.ware.price <= budget
        ]
        if not fitting:
            return None
        best = min(fitting, key=lambda it: (it.ware.item.count < lacking, it.ware.price, it.door))
        at_once = count == 1 and role.startswith("restore:")
        if not (at_once or self.belongings.would_keep(best.ware.item)):
            return None
        return best, min(lacking, best.ware.item.count, int(budget // best.ware.price))

    def _tool(self, offers: list[Offer]) -> tuple[Offer, int] | None:
        """Books, spare torches and ammunition."""
        kit = self.kit
        carried: Counter[str | None] = Counter()
        for item in kit.pack:
            carried[item.kind] += item.count
        lamp = kit.me.worn.get("light")
        for offer in sorted(offers, key=lambda it: it.ware.price):
            item, kind = offer.ware.item, offer.gear.kind
            if not (kind.effects or item.fits or item.ammo or carried[item.kind]):
                if self.belongings.is_useful_book(item):
                    return offer, 1
            elif kind.fuel and not kind.refillable:
                if not lamp or (lamp.kind is kind and carried[item.kind] < 2):
                    return offer, 1
            elif item.ammo and kit.fits_bow(offer.gear) and item.count > QUIVER / 2:
                have = sum(it.count for it in kit.pack if it.category == item.category)
                count = min(QUIVER - have, item.count, kit.status.gold // 3 // offer.ware.price)
                if have < QUIVER / 2 and count > 0:
                    return offer, count
        return None

    def _benefit(self, offer: Offer) -> float:
        """In the units of `Physique.merit`."""
        kit, item = self.kit, offer.ware.item
        if item.fits:
            gain, slot = self.belongings.gain(item)
            shed = kit.me.worn[slot].weight if slot in kit.me.worn else 0
            bearable = self.belongings.load + item.weight - shed < 0.85 * kit.me.load_limit
            owned = any(it.kind == item.kind and it.name == item.name for it in kit.pack)
            return gain if gain > 1 and (bearable or shed >= item.weight) and not owned else 0
        purpose = kit.purpose(offer.gear.effects)
        if purpose.raises in kit.prized_stats and kit.me.stats[purpose.raises or ""] < MAX_STAT:
            class_ = kit.me.class_
            casts_by = class_.casting and class_.casting.stat
            return 12 if purpose.raises == casts_by and lives_by_magic(class_) else 4
        weapon = kit.me.worn.get("weapon")
        for bonus, benefit in (("to_dam", 4), ("to_hit", 1)):
            if f"enchant:{bonus}" in purpose.roles and weapon and not weapon.artifact:
                return benefit * (weapon.bonus[bonus] < _SURE_ENCHANTMENT)
        armour = [gear for gear in kit.me.worn.values() if gear.kind.ac and not gear.artifact]
        if "enchant:ac" in purpose.roles:
            return any(gear.bonus["ac"] < _SURE_ENCHANTMENT for gear in armour)
        return 0
