"""What to do with monsters about: strike, shoot, heal, or get away."""

from barrowdeep.bench.player.adventurer.kit import Means
from barrowdeep.bench.player.adventurer.situation import Foe, Ideas, Situation
from barrowdeep.content.places import Terrain
from barrowdeep_protocol.commands import Fire, TakeStairs, Wait, Walk

_RANGE = 14
_CHASE_TURNS = 25
_SWARM = 6
_PLENTY = 15
_WARY_SECONDS = 10
_UNSEEN_PATIENCE = 25
_FARM_STOCK = 3


def is_stairs(terrain: Terrain) -> bool:
    return terrain.stairs is not None


class Fight:
    """One decision's reading of the monsters in view."""

    def __init__(self, now: Situation) -> None:
        self.now, self.kit, self.visit = now, now.kit, now.visit
        self.hp, self.max_hp = now.state.vitals.hp, now.state.vitals.max_hp
        self.threats = [foe for foe in now.foes if self._threatens(foe)]
        self.beside = [foe for foe in self.threats if foe.gap == 1]
        self.unseen = now.now - now.struck_at < 2.5 * now.turn_seconds * max(1, self.kit.pace)
        self.sniped = now.shot_at == now.now
        self.committed = any(foe.kind.id == now.quarry for foe in now.foes)
        self.pressure = self.peak = self.toll = 0.0
        """The harm of an ordinary turn, of a bad one, and of the whole fight."""
        self._weigh()

    @property
    def engaged(self) -> bool:
        return bool(self.threats) or self.unseen or self.sniped

    def _threatens(self, foe: Foe) -> bool:
        if foe.asleep or not (foe.in_line or foe.gap <= 2):
            return False
        if foe.gap == 1 or foe.kind.id == self.now.quarry:
            return bool(foe.kind.blows or foe.kind.abilities)
        menace = self.kit.menace(foe.kind)
        if self.visit.chases[foe.kind.id] > _CHASE_TURNS:
            return bool(self.now.last_loss and (menace.magic or menace.breath))
        return not foe.rooted or bool(menace.magic or menace.breath)

    def _weigh(self) -> None:
        kit, room = self.kit, self._room_around(self.now.state.at) if self.threats else 0
        for rank, foe in enumerate(self.threats):
            menace = kit.menace(foe.kind)
            moves = menace.moves / kit.pace
            reaches = rank < room and (foe.gap == 1 or (foe.gap <= moves and not foe.rooted))
            harm = menace.magic + menace.breath * foe.health + menace.melee * reaches
            worst = max(
                menace.worst_magic, menace.worst_breath * foe.health, menace.worst_melee * reaches
            )
            self.pressure += harm * moves
            self.peak = max(self.peak, worst * max(1, moves) ** 0.7 - harm * moves)
            if not foe.rooted or foe.gap == 1 or self.committed:
                # Those that wait their turn to be fought strike meanwhile.
                self.toll += kit.toll(foe.kind, foe.health) * (1 + 0.3 * min(rank, room - 1, 3))
        self.pressure = max(self.pressure, self.now.last_loss * (self.unseen or self.sniped))
        self.peak += self.pressure

    def _room_around(self, cell: int) -> int:
        chart = self.visit.chart
        return max(1, sum(chart.terrain(near).passable for near in chart.around(cell)))

    # Staying alive.

    def survive(self) -> Ideas:
        kit, visit = self.kit, self.visit
        if deadly := [foe for foe in self.now.foes if self._kills_at_a_stroke(foe)]:
            # No potion is an answer to that, however easy the rest of the fight would be.
            visit.leaving = True
            if any(foe in self.threats for foe in deadly):
                yield from self._take_stairs()
                yield from (it.command() for it in self._escapes("teleport"))
        if not self.engaged:
            return
        reserve = kit.healing() * (1 if self.committed else 0.3)
        outmatched = self.toll > self.hp + reserve and not self.now.orders.quarry
        if quarry := next((foe for foe in self.now.foes if foe.kind.id == self.now.quarry), None):
            # Its escort is a reason to draw off and come again, not to give up.
            visit.leaving |= kit.toll(quarry.kind, quarry.health) > 1.5 * (self.max_hp + reserve)
            outmatched = visit.leaving and not self.now.orders.quarry
        elif outmatched and self.toll > 0.9 * self.max_hp + reserve:
            visit.leaving |= visit.quarry_at is None
        if (
            kit.sapped
            and not self.committed
            and any(kit.menace(it.kind).spoils for it in self.beside)
        ):
            outmatched = visit.leaving = True
        if sum("breeds" in foe.kind.traits for foe in self.threats) >= _SWARM:
            visit.leaving |= self.now.orders.style != "farming"
        if self.unseen and not self.committed and self.now.last_loss > 0.15 * self.hp:
            outmatched = True
            visit.leaving |= "blind" not in kit.conditions
        visit.leaving |= visit.unseen_blows > _UNSEEN_PATIENCE and not self.committed
        margin = max(0.3 * self.max_hp + 10, 2 * self.pressure, 1.15 * self.peak)
        if kit.stock("full_cure") >= _PLENTY:
            margin = max(margin, min(0.62 * self.max_hp, 1.7 * self.peak))
        if self.hp < min(0.7 * self.max_hp, margin):
            yield from self._save_life(outmatched)
        if visit.leaving and not self.now.orders.quarry:
            yield from self._withdraw(outmatched)
        yield from self._clear_head()
        if self.toll > 0.7 * self.max_hp:
            yield from self._brace()
        elif self.toll > 0.15 * self.max_hp and "haste" not in kit.boons:
            yield from (it.command() for it in kit.ready("haste") if it is kit.hastes_at_will())
        yield from self._seek_a_corridor()

    def _kills_at_a_stroke(self, foe: Foe) -> bool:
        if self.now.orders.quarry or foe.kind.id == self.now.quarry:
            return False
        return self.kit.menace(foe.kind).worst_breath * foe.health >= self.max_hp

    def _seek_a_corridor(self) -> Ideas:
        now, chart, at = self.now, self.visit.chart, self.now.state.at
        crowd = sum(not foe.rooted and foe.gap < 8 for foe in self.threats)
        if crowd < 3 or self.toll < 0.4 * self.hp or self._room_around(at) <= 3:
            return
        if "confused" in self.kit.conditions or len(self.beside) > 2:
            return
        nearest = self.threats[0]
        narrows = [
            cell
            for cell in chart.within(at, 2 if self.beside else 4)
            if chart.is_safe(cell)
            and self._room_around(cell) <= 2
            and chart.gap(cell, nearest.cell) > chart.gap(cell, at)
            and chart.is_clear(at, cell)
        ]
        if narrows and (cell := chart.step(at, narrows, now.occupied())):
            yield now.step_to(cell)

    def _save_life(self, outmatched: bool) -> Ideas:
        kit, missing = self.kit, self.max_hp - self.hp
        if self._is_nearly_won():
            return
        cures = sorted(
            kit.ready("heal", 0.75) + kit.ready("full_cure", 0.75),
            key=lambda it: (-min(it.purpose.heals, 0.6 * missing), it.cost),
        )
        potent = [it for it in cures if min(it.purpose.heals, missing) > 1.5 * self.pressure]
        if not self.committed:
            yield from self._take_stairs()
        if not outmatched or self.hp < self.peak * 0.5:
            yield from (it.command() for it in potent if it.purpose.heals > 0.15 * self.max_hp)
        yield from self._take_stairs()
        from_afar = self.sniped or any(
            foe.kind.abilities or foe.kind.speed > kit.speed for foe in self.threats
        )
        blinks = self._escapes("blink") if self.beside or self.unseen else []
        if outmatched or from_afar or self.unseen or not potent or len(self.threats) > 2:
            yield from (it.command() for it in self._escapes("teleport"))
        yield from (it.command() for it in (*blinks, *potent))
        if not self.beside or self.hp < self.pressure * 1.5:
            yield from (it.command() for it in (*self._escapes("teleport"), *cures))
        if not self.beside and not self.unseen:
            yield from self._run()

    def _is_nearly_won(self) -> bool:
        if len(self.threats) != 1 or self.hp <= self.peak:
            return False
        return self.toll < 0.25 * self.hp and not (self.unseen or self.sniped)

    def _escapes(self, role: str) -> list[Means]:
        dire = self.hp < self.peak
        return sorted(self.kit.ready(role, 0.6), key=lambda it: -it.sure if dire else it.sure < 0.9)

    def _take_stairs(self) -> Ideas:
        if is_stairs(self.visit.chart.terrain(self.now.state.at)) and not self.now.orders.quarry:
            yield TakeStairs()

    def _run(self) -> Ideas:
        """For the stairs, if that is away from the danger."""
        now, chart = self.now, self.visit.chart
        if now.orders.quarry or "confused" in self.kit.conditions:
            return
        cell = chart.step(now.state.at, chart.where(is_stairs), now.occupied())
        self.visit.chases.update(foe.kind.id for foe in self.threats if foe.gap > _RANGE / 2)
        if cell and all(chart.gap(cell, foe.cell) >= min(foe.gap, 4) for foe in self.threats):
            yield now.step_to(cell)

    def _withdraw(self, outmatched: bool) -> Ideas:
        kit = self.kit
        yield from self._take_stairs()
        outrun = all(foe.rooted or foe.kind.speed <= kit.speed for foe in self.threats)
        if outmatched and (not outrun or self.peak > 0.4 * self.hp or self.beside or self.unseen):
            yield from (it.command() for it in self._escapes("teleport"))
        slips_by = all(foe.rooted or foe.kind.speed < kit.speed for foe in self.beside)
        if slips_by and not self.visit.rash:
            yield from self._run()
        if outmatched and self.beside and outrun:
            yield from (it.command() for it in self._escapes("blink"))

    def _clear_head(self) -> Ideas:
        kit = self.kit
        if kit.sapped and self.committed:
            for stat in kit.sapped:
                yield from (it.command() for it in kit.ready(f"restore:{stat}"))
        for ailment in ("confused", "blind", "afraid"):
            if ailment in kit.conditions and (self.toll > 0.25 * self.hp or self.unseen):
                cures = kit.ready(f"cure:{ailment}", 0.7)
                yield from (it.command() for it in cures if "full_cure" not in it.purpose.roles)

    def _brace(self) -> Ideas:
        kit = self.kit
        worst = max(self.threats, key=lambda foe: kit.toll(foe.kind, foe.health))
        roles = ["haste", *(f"resist:{it}" for it in sorted(kit.menace(worst.kind).elements))]
        if "evil" in worst.kind.tags and worst.kind.level <= kit.status.level:
            roles.append("protected_from_evil")
        if not self.beside:
            roles.append("might")
        if self.toll > 4 * self.max_hp and self.beside:
            roles.append("invulnerable")
        for role in roles:
            if role not in kit.boons:
                yield from (it.command() for it in kit.ready(role, 0.7))
        vitals = self.now.state.vitals
        if vitals.mana < vitals.max_mana / 6 and vitals.max_mana > 30:
            yield from (it.command() for it in kit.ready("mana"))

    # Killing.

    def attack(self) -> Ideas:
        kit = self.kit
        if self.unseen and not self.beside:
            if "see_invisible" not in kit.boons | kit.me.traits and "blind" not in kit.conditions:
                yield from (it.command() for it in kit.ready("see_invisible"))
            if not self.visit.leaving or "blind" in kit.conditions:
                # An idle character strikes back, even at what it cannot see.
                yield None
        for foe in sorted(self.threats, key=self._priority):
            if not self._is_livestock(foe):
                yield from self._fight(foe)

    def hunt(self) -> Ideas:
        """What is asleep or cannot follow, if it is worth the risk."""
        kit, visit = self.kit, self.visit
        for foe in self.now.foes:
            if not foe.in_line or self._is_livestock(foe):
                continue
            toll, menace = kit.toll(foe.kind, foe.health), kit.menace(foe.kind)
            wanted = foe.kind.id == self.now.quarry
            if not wanted and toll > self.max_hp + 0.3 * kit.healing() and not foe.rooted:
                visit.leaving = True
            fair = toll < 0.6 * self.hp + 0.2 * kit.healing() * foe.kind.unique
            trifling = foe.kind.exp * foe.kind.level * 2000 < kit.status.exp * kit.status.level
            tired = visit.chases[foe.kind.id] > _CHASE_TURNS
            worthwhile = not (visit.leaving or trifling or tired or menace.spoils)
            # Two that each block a way would send it back and forth between them for good.
            in_the_way = visit.rash and (foe.rooted or foe.asleep) and not tired
            if wanted or (fair and (worthwhile or in_the_way)):
                yield from self._fight(foe)
            if visit.rash:
                continue
            if foe.rooted or foe.asleep:
                visit.shunned.add(foe.cell)
            if foe.rooted and (menace.spoils or menace.paralyses) and not wanted:
                visit.shunned.update(visit.chart.around(foe.cell))

    def _is_livestock(self, foe: Foe) -> bool:
        if self.now.orders.style != "farming" or "breeds" not in foe.kind.traits:
            return False
        self.visit.breeders_seen = self.now.now
        herd = sum(other.kind is foe.kind for other in self.now.foes)
        return herd < _FARM_STOCK and self.hp > 0.6 * self.max_hp

    def _priority(self, foe: Foe) -> tuple[bool, float, int]:
        menace = self.kit.menace(foe.kind)
        harm = (menace.melee + menace.magic + menace.breath + 1) * menace.moves
        hp = menace.hp * foe.health
        if foe.kind.id == self.now.quarry:
            # Its helpers are worth a turn or two each, but it can call more.
            hp = min(hp, 6 * self.kit.me.melee(foe.kind))
        return foe.gap > 1, foe.gap if foe.gap > 1 else -harm / hp, foe.id

    def _fight(self, foe: Foe) -> Ideas:
        now, kit, chart = self.now, self.kit, self.visit.chart
        at, afraid = now.state.at, "afraid" in kit.conditions
        menace = kit.menace(foe.kind)
        untouchable = (menace.paralyses or menace.spoils) and "never_moves" in foe.kind.traits
        untouchable &= foe.kind.id != now.quarry and not self.visit.rash
        melee = 0 if afraid or untouchable else kit.me.melee(foe.kind)
        self.visit.chases[foe.kind.id] += 1 if foe.gap > 1 else 0
        if untouchable and foe.gap == 1:
            self.visit.shunned.update([foe.cell, *chart.around(foe.cell)])
            self.visit.wary_until = now.now + _WARY_SECONDS
            away = [it for it in chart.around(at) if chart.gap(it, foe.cell) > 1]
            yield from (
                now.step_to(it) for it in away if chart.is_safe(it) and it not in now.occupied()
            )
        if foe.in_line and foe.gap <= _RANGE and "confused" not in kit.conditions:
            yield from self._shoot(foe, melee)
        if not melee:
            return
        if foe.gap == 1:
            yield Walk(direction=chart.direction(at, foe.cell))
        elif self._should_hold_ground(foe):
            yield Wait()
        elif not self.beside:
            barred = now.occupied() | self.visit.shunned
            cell = chart.step(at, [foe.cell], barred) or chart.line(at, foe.cell)[0]
            if cell not in barred and (chart.is_safe(cell) or not chart.is_known(cell)):
                yield now.step_to(cell)
            elif foe.kind.id == now.quarry:
                yield from now.go([foe.cell], "rough")

    def _should_hold_ground(self, foe: Foe) -> bool:
        """Whoever closes the last square is struck first, and a corridor admits one at a time."""
        coming = not (foe.asleep or foe.rooted) and foe.kind.erratic < 50
        if not coming or self.visit.chases[foe.kind.id] % 8 > 5:
            return False
        crowd = len(self.threats) > 2 and not foe.kind.abilities
        return foe.gap == 2 or (crowd and self._room_around(self.now.state.at) <= 3)

    def _mana_to_flee(self, toll: float) -> int:
        """Kept back in a hard fight, since scrolls burn and run out."""
        if toll < 0.5 * self.hp or self.kit.stock("teleport") > 4:
            return 0
        return next((it.mana for it in self.kit.means.get("teleport", ()) if it.mana), 0)

    def _shoot(self, foe: Foe, melee: float) -> Ideas:
        kit, aim = self.kit, self.visit.chart.xy(foe.cell)
        hp = kit.menace(foe.kind).hp * foe.health
        toll = max(self.toll, kit.toll(foe.kind, foe.health))
        if hp < 3 * melee and toll < 0.08 * self.hp and not kit.menace(foe.kind).spoils:
            return
        # From afar a weak shot is free, but not worth the walk to fetch it.
        least = melee * (1.1 if foe.gap == 1 else 0.5 if foe.asleep or foe.rooted else 0.25)
        spare = self.now.state.vitals.mana - self._mana_to_flee(toll)
        choices: list[tuple[float, Means | None]] = [
            (min(damage, 1.3 * hp) * (1 - 0.003 * means.mana), means)
            for means in kit.ready("attack", 0.3)
            if (damage := means.damage_to(foe.kind)) > least
            and (not means.cost or toll > 0.4 * self.hp)
            and (not means.mana or means.mana <= spare)
        ]
        if kit.ammo and (damage := kit.me.shot(foe.kind.ac, kit.gear(kit.ammo))) > least:
            choices.append((min(damage, 1.3 * hp), None))
        for _, means in sorted(choices, key=lambda choice: -choice[0]):
            if means:
                yield means.command(aim)
            elif kit.ammo:
                yield Fire(item=kit.ammo.id, aim=aim)
