"""What a band's bot does in a city."""

from abc import ABC
from collections.abc import Callable

from barrowdeep.bench.player.bot import Move, Orders
from barrowdeep.bench.player.questing.field import Fieldcraft, Plan
from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.content.continents import Passage, Profession
from barrowdeep.content.grammar import singular
from barrowdeep.content.items import ItemKind
from barrowdeep.content.places import Terrain
from barrowdeep_protocol import bands, commands
from barrowdeep_protocol.frames import ItemView, ShopView, Ware

_RECRUITS = (
    ("Borin", "kairn_dwarf", "kairn_fighter"),
    ("Aldith", "kairn_human", "kairn_cleric"),
    ("Rowan", "kairn_half_elf", "kairn_ranger"),
    ("Ilvane", "kairn_elf", "kairn_magician"),
)
_PRIMES = {"cleric": "wisdom", "mage": "intuition"}
_SUPPLIES: tuple[tuple[type[fx.Effect], int], ...] = (
    (fx.Revive, 2),
    (fx.Recall, 1),
    (fx.Heal, 4),
    (fx.Cure, 3),
)


def _worth(kind: ItemKind) -> float:
    return kind.ac + (kind.dice.mean() if kind.dice else 0)


class Errands(Fieldcraft, ABC):
    def __init__(self, content: Content, orders: Orders) -> None:
        super().__init__(content, orders)
        self.wanted: list[Passage] = []
        """Those that lie ahead, and so must be bought for."""

    @property
    def gold(self) -> int:
        return self.state.status.gold if self.state.status else 0

    def finish_record(self, class_id: str) -> Plan:
        draft, profession = self.state.house.draft, self.content.classes[class_id].profession
        if not (draft and profession):
            return
        primes = [_PRIMES[school] for school, share in profession.schools.items() if share > 75]
        bonus, left = {}, draft.points
        for name in dict.fromkeys([*primes, "strength", "agility", *draft.attributes]):
            bonus[name] = min(left, 100 - draft.attributes[name])
            left -= bonus[name]
        talent = "unarmed" if profession.martial else "arms"
        yield Move(bands.Shape(bonus, class_id, [talent] * draft.picks))
        yield Move(bands.Enrol())

    def enter(self, suits: Callable[[Terrain], object]) -> Plan:
        town = self.content.towns[self.place]
        kinds = (self.content.terrain[it] for it in town.legend.values())
        yield from self.walk_to(self.square_named(next(filter(suits, kinds)).name))

    def recruit(self) -> Plan:
        yield from self.enter(lambda kind: kind.house == "guild")
        for name, race, class_id in _RECRUITS:
            yield Move(bands.Call(name, race))
            yield from self.finish_record(class_id)
        for adventurer in self.state.house.roll:
            yield Move(bands.Muster(adventurer.number, True))

    def run_errands(self) -> Plan:
        if any(member.dead and not member.number for member in self.band.members):
            yield from self.enter(lambda kind: kind.revives)
        yield Move(bands.Direct(0))
        yield from self._pool_gold(0)
        for member in self.band.members:
            yield from self._collect_from(member.number)
        shops = [
            it.shop
            for it in map(
                self.content.terrain.__getitem__, self.content.towns[self.place].legend.values()
            )
            if it.shop
        ]
        # Twice round: what is sold in the last may pay for what is wanted from the first.
        for shop, outfits in [
            (shop, outfits) for outfits in (False, True) for shop in sorted(shops)
        ]:
            yield from self.enter(lambda kind, shop=shop: kind.shop == shop)  # type: ignore[misc]
            yield from self._sell(drops=outfits)
            yield from self._buy_supplies()
            if outfits:
                yield from self._outfit()
        yield from self.enter(lambda kind: kind.house == "guild")
        for member in self.band.members:
            if member.may_train:
                yield Move(bands.Train(member.number))
        yield Move(commands.Rest())

    def _holdings(self, number: int) -> list[tuple[int, str, int]]:
        return next((it.items for it in self.state.house.holdings if it.member == number), [])

    def _pool_gold(self, number: int) -> Plan:
        for purse in self.state.house.holdings:
            if purse.gold and purse.member != number:
                yield Move(bands.Hand(purse.member, number, gold=purse.gold))

    def _collect_from(self, number: int) -> Plan:
        for item, name, _ in self._holdings(number) if number else ():
            if not name.endswith("(worn)"):
                yield Move(bands.Hand(number, 0, item))

    def _is_kept(self, item: ItemView) -> bool:
        kind = self.content.items.get(item.kind or "")
        useful: tuple[type[fx.Effect], ...] = tuple(effect for effect, _ in _SUPPLIES)
        return bool(kind and not item.runes and any(isinstance(it, useful) for it in kind.effects))

    def _sell(self, drops: bool = False) -> Plan:
        state = self.state
        relics = {artifact.name for artifact in self.content.artifacts.values()}
        for item in state.pack:
            price = dict(state.shop.offers if state.shop else ()).get(item.id)
            if self._is_kept(item) or item.fits == "neck" or item.name.startswith(tuple(relics)):
                continue
            if price:
                yield Move(commands.Sell(item.id, price, item.count))
            elif drops:
                yield Move(commands.Drop(item.id))

    def _wares(self) -> list[tuple[Ware, ItemKind]]:
        wares = self.state.shop.wares if self.state.shop else []
        return [
            (it, self.content.items[it.item.kind or ""]) for it in wares if it.price <= self.gold
        ]

    def _buy(self, effect: type[fx.Effect]) -> Plan:
        fitting = [
            it for it, kind in self._wares() if any(isinstance(e, effect) for e in kind.effects)
        ]
        if fitting:
            # The dearest that is no great part of the purse.
            modest = [it for it in fitting if 15 * it.price < self.gold]
            ware = (
                max(modest, key=lambda it: it.price)
                if modest
                else min(fitting, key=lambda it: it.price)
            )
            yield Move(commands.Buy(ware.item.id, ware.price))

    def _buy_supplies(self) -> Plan:
        if not self.band.mapping:
            yield from self._buy(fx.Chart)
            if vellum := self.carried(fx.Chart):
                yield Move(commands.Use(vellum.id))
        for member in self.band.members:
            if member.dead:
                yield from self._buy(fx.Revive)
            if member.ailments:
                yield from self._buy(fx.Cure)
            yield from self.recover()
        for effect, count in _SUPPLIES:
            for _ in range(count):
                held = self.carried(effect)
                if (not held or held.count < count) and self.gold > 100 * count:
                    yield from self._buy(effect)

    def _outfit(self) -> Plan:
        classes = {
            f"{race.name} {it.name}": (race, it)
            for race in self.content.races.values()
            for it in map(self.content.classes.__getitem__, race.classes)
        }
        if not any(ware.item.fits == "body" for ware in (self.state.shop or ShopView()).wares):
            return
        for member in [it for it in self.band.members if not it.dead]:
            race, class_ = classes[member.calling]
            yield Move(bands.Direct(member.number))
            yield from self._pool_gold(member.number)
            budget = self.gold // 3
            for passage in self.wanted:
                if {race.id, class_.id} & {*passage.bearers}:
                    yield from self._wear_amulet(passage.wearing)
            for slot in ("body", "weapon", "shield", "head", "hands", "cloak"):
                if class_.profession and (ware := self._upgrade(class_.profession, slot, budget)):
                    budget -= ware.price
                    yield Move(commands.Buy(ware.item.id, ware.price))
                    yield Move(commands.Wear(ware.item.id))
                    yield from self._sell()
        yield Move(bands.Direct(0))
        yield from self._pool_gold(0)

    def _wear_amulet(self, kind_id: str | None) -> Plan:
        state, name = self.state, singular(self.content.items[kind_id or ""].name)
        for item, label, _ in self._holdings(0) if self.band.in_hand else ():
            if name in label and not label.endswith("(worn)"):
                yield Move(bands.Hand(0, self.band.in_hand, item))
        for ware, kind in self._wares():
            if kind.id == kind_id and all(it.kind != kind_id for it in state.items.values()):
                yield Move(commands.Buy(ware.item.id, ware.price))
        for amulet in [it for it in state.pack if it.kind == kind_id][:1]:
            yield Move(commands.Wear(amulet.id))

    def _upgrade(self, profession: Profession, slot: str, budget: int) -> Ware | None:
        if (profession.martial and slot == "weapon") or (profession.hampered and slot == "body"):
            return None
        worn = next((it for it in self.state.equipment if it.worn == slot), None)
        least = _worth(self.content.items[worn.kind]) if worn and worn.kind else 0
        fitting = [
            (ware, kind)
            for ware, kind in self._wares()
            if ware.item.fits == slot
            and ware.price <= budget
            and _worth(kind) > least
            and not kind.two_handed
            and (slot == "weapon" or (kind.weight or 0) <= profession.heaviest_armour)
        ]
        return max(fitting, key=lambda pair: _worth(pair[1]))[0] if fitting else None
