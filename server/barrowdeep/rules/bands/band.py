"""A character and its companions, and how they come onto a floor, fall and leave it.

Below ground each living member stands on a square of its own and counts among the floor's players.
On the surface the band moves as one: the companions share the leader's square and sight. A leader
who falls goes on as a ghost, to be its player's eyes, for as long as any companion lives.
"""

from collections.abc import Iterable
from typing import Literal

from barrowdeep.content.continents import Continent, Passage
from barrowdeep.content.dice import percent
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.content.vocabulary import Talent
from barrowdeep.rules.bands.cards import Game
from barrowdeep.rules.bands.charting import CompanionSight, UnchartedSight
from barrowdeep.rules.bands.companion import Companion, Recruit, is_dead, number_of
from barrowdeep.rules.bands.formation import place_in_formation
from barrowdeep.rules.characters import upkeep
from barrowdeep.rules.characters.experience import forfeit_exp, gain_exp, set_exp
from barrowdeep.rules.characters.knowledge import Knowledge
from barrowdeep.rules.characters.schooling import earned_level, talent
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath, Departure
from barrowdeep.rules.space.sight import Sight
from barrowdeep.rules.space.squares import standing_room
from barrowdeep.rules.statuses import cure
from barrowdeep_protocol.bands import Stance

# With this, five share a kill as a party of five players would.
_SHARING_BONUS = 2
_BATTLE_RADIUS = 10
Gift = Literal["purse", "bounty"]


class Band:
    def __init__(self, leader: Player, continent: Continent) -> None:
        leader.band, leader.has_led = self, True
        # Saved.
        self.leader = leader
        self.continent = continent
        self.members: list[Player] = [leader]
        """By position, the dead too."""
        self.stances: dict[int, Stance] = {}
        """By number, where not the profession's own."""
        self.formation = next(iter(continent.formations))
        self.takes_turns = False
        self.mapping = False
        self.echoes: set[str] = set()
        """The relics that it won and then had taken from it. They serve the quest still."""
        self.waylaid_at: tuple[int, int] | None = None
        """The square of the overland that a battlefield stands for."""
        self.game: Game | None = None
        # For as long as it is in play.
        self.in_hand = leader
        """The member that the player sees and commands."""
        self.facing = (1, 0)
        self.in_battle = False
        self.spoils: dict[Player, float] = {}
        """The experience from this battle, which is lost by dying in it."""
        self.parrying: dict[Player, int] = {}
        """Until which tick."""
        self.recruit: Recruit | None = None

    @property
    def companions(self) -> list[Companion]:
        return [member for member in self.members if isinstance(member, Companion)]

    @property
    def is_led_by_visitor(self) -> bool:
        """What a visitor gains goes home with it, so it dies and earns by the rules of home."""
        return self.leader.race.land != self.continent.id

    def living(self) -> list[Player]:
        return [member for member in self.members if not is_dead(member)]

    @property
    def head(self) -> Player:
        """Whose steps move the band."""
        return self.in_hand if self.leader.present and self.leader.floor.depth else self.leader

    def face(self, cell: int) -> None:
        """Call before the head steps there. A formation turns only by right angles."""
        width, here = self.head.floor.grid.width, self.head.cell
        dx, dy = cell % width - here % width, cell // width - here // width
        if dx * self.facing[0] + dy * self.facing[1] <= 0:
            self.facing = (dx, 0) if dx else (0, dy)

    def stance_of(self, member: Player) -> Stance:
        profession = member.class_.profession
        frail = not profession or profession.schools.get("mage", 0) > 75
        return self.stances.get(number_of(member), "guarded" if frail else "bold")

    def enlist(self, companion: Companion) -> None:
        leader = self.leader
        companion.band, companion.id, companion.knowledge = self, leader.id, leader.knowledge
        self.members.append(companion)
        if leader.present:
            self.bring_on(companion)

    def discharge(self, companion: Companion) -> None:
        self._take_off(companion)
        self.members.remove(companion)
        self.stances.pop(companion.number, None)
        companion.band, companion.id, companion.knowledge = None, 0, Knowledge(0)
        if self.in_hand is companion:
            self.hand_back()
        self.leader.touch()

    def take_in_hand(self, member: Player) -> None:
        if member is not self.in_hand:
            former, self.in_hand = self.in_hand, member
            former.queue.clear()
            former.stop()
            member.foe = None
            for each in (member, former):
                if each.present and isinstance(each.sight, CompanionSight):
                    each.sight.note_change_of_hand()
            self.leader.notify()
            self.rouse()

    def hand_back(self) -> None:
        """To the leader; or, while it lies dead, to the first who lives."""
        living = self.living()
        self.take_in_hand(living[0] if self.leader.ghost and living else self.leader)

    # Coming and going.

    def sight_for(self, member: Player) -> Sight:
        floor = member.floor
        if member is not self.leader:
            return CompanionSight(member)
        memory = floor.memories[member.id]
        return (UnchartedSight if "uncharted" in floor.laws else Sight)(member, memory)

    def arrive(self) -> None:
        """Call when the leader has come onto a floor."""
        floor = self.leader.floor
        self.parrying.clear()
        for companion in self.companions:
            self.bring_on(companion)
        self.end_battle()
        if not floor.depth:
            self._end_statuses("surface")
        self.hand_back()
        self.rouse()

    def bring_on(self, companion: Companion) -> None:
        leader = self.leader
        floor, clock = leader.floor, leader.floor.clock
        if companion.dead:
            return
        if not floor.depth:
            companion.floor, companion.cell, companion.sight = floor, leader.cell, leader.sight
            companion.present = True
        elif cell := (
            place_in_formation(self, companion, leader) or standing_room(floor, leader.cell)
        ):
            floor.add_player(companion, cell)
        else:
            return
        companion.ready_at, companion.calm_from = clock.now, 0
        companion.start_recovering()
        clock.set(companion.consume_alarm, clock.now + upkeep.CONSUME_TURNS * companion.period)

    def _take_off(self, companion: Companion) -> None:
        if companion.present and companion.floor.depth:
            companion.floor.remove(companion)
        for alarm in (companion.act_alarm, companion.recover_alarm, companion.consume_alarm):
            alarm.cancel()
        companion.queue.clear()
        companion.stop()
        companion.present = False

    def withdraw(self) -> None:
        """Call as the leader leaves a floor."""
        for companion in self.companions:
            self._take_off(companion)
        self.recruit = None

    def keep_together(self) -> None:
        """On the surface, brings the companions' squares up to date."""
        leader = self.leader
        if leader.present and not leader.floor.depth:
            for member in self.members:
                member.cell = leader.cell

    def rouse(self) -> None:
        """Has the members that are not in hand look about them, as soon as each is ready."""
        if self.leader.present and self.leader.floor.depth:
            clock = self.leader.floor.clock
            for member in self.members:
                if member.present and member is not self.in_hand:
                    clock.set(member.act_alarm, max(clock.now, member.ready_at))

    def departs(self, member: Player, departure: Departure) -> bool:
        """Says whether the band leaves the floor. Where one member goes all go, but to death."""
        if not member.present:
            return False
        if not isinstance(departure, ByDeath):
            return True
        if member is self.leader and self.is_led_by_visitor:
            return True
        forfeit = self.spoils.pop(member, 0)
        is_last = not any(other.present for other in self.living() if other is not member)
        # A visitor that is a ghost has paid for its death already.
        if is_last and not self.is_led_by_visitor:
            self.leader.ghost = False
            if isinstance(member, Companion):
                self._fall(member, forfeit)
            return True
        self._fall(member, forfeit)
        if member is self.in_hand:
            self.hand_back()
        return False

    def _fall(self, member: Player, forfeit: float) -> None:
        member.tell(Fact.FALLEN)
        member.statuses.clear()
        member.hp = 0
        if member.peak_exp == member.exp:
            member.peak_exp -= forfeit
        set_exp(member, member.exp - forfeit)
        if isinstance(member, Companion):
            member.dead = True
            self._take_off(member)
        else:
            member.ghost = True
            member.floor.looks_changed(member)
        member.refresh()
        member.realm.note_milestone(member)

    def raise_up(self, member: Player) -> None:
        member.hp = max(1, member.max_hp // 2)
        if isinstance(member, Companion):
            member.dead = False
            self.bring_on(member)
        else:
            floor, member.ghost = member.floor, False
            floor.looks_changed(member)
            if self.is_led_by_visitor:
                member.tell(Fact.REVIVED, amount=floor.tuning.death_exp_percent)
                forfeit_exp(member, floor.tuning.death_exp_percent)
            ground = floor.terrain_at(member.cell)
            if not (ground.passable or ground.passage):
                floor.move(member, standing_room(floor, member.cell) or member.cell)
        member.refresh()
        member.tell(Fact.RAISED)
        if member is self.leader and not self.awaits_orders():
            self.hand_back()
        member.realm.note_milestone(member)
        self.rouse()

    # Battle.

    def foes_of(self, member: Player) -> list[Monster]:
        grid = member.floor.grid
        # Asked several times a step, and looking again is dear: every member's lamp moves.
        if not any(isinstance(it, Monster) and not it.sleep for it in member.sight.in_line):
            return []
        return [
            foe
            for foe in member.sight.threats()
            if grid.distance(member.cell, foe.cell) <= _BATTLE_RADIUS
        ]

    def review_battle(self) -> bool:
        """Says whether the band is in battle now: whether any member sees a threat nearby."""
        floor = self.leader.floor
        if not (self.leader.present and floor.depth):
            return False
        fighting = ("battlefield" in floor.laws and bool(floor.monsters)) or any(
            member.present and not member.ghost and self.foes_of(member) for member in self.members
        )
        if fighting != self.in_battle:
            self.leader.notify()
            if fighting:
                self.in_battle = True
            else:
                self.end_battle()
                self._point_out_relics()
                if self.takes_turns:
                    self.hand_back()
        return fighting

    def _point_out_relics(self) -> None:
        """Word of a guardian's prize is soon lost among the blows of its escort."""
        leader = self.leader
        for pile in map(leader.floor.piles.get, leader.sight.memory.piles):
            for item in pile.items if pile else ():
                if item.artifact and item.artifact.id in self.lacking_relics():
                    leader.tell(Fact.RELIC_LYING, item=item, text=item.artifact.name)

    def end_battle(self) -> None:
        if self.in_battle:
            self.in_battle = False
            self.spoils.clear()
            self._end_statuses("battle_ends")

    def _end_statuses(self, until: str) -> None:
        statuses = self.leader.realm.content.statuses
        for member in self.members:
            for status in [it for it in member.statuses if statuses[it].until == until]:
                cure(member, status)

    def is_alone(self) -> bool:
        return all(player.band is self for player in self.leader.floor.players)

    def awaits_orders(self) -> bool:
        """Whether every member waits for the player to command it."""
        return self.takes_turns and self.in_battle and self.leader.patient and self.is_alone()

    def next_to_act(self) -> Player:
        """Call after anything has happened. When members take turns, they do so by position."""
        self.review_battle()
        if self.awaits_orders() and not self.in_hand.queue:
            now = self.leader.floor.clock.now
            able = [it for it in self.living() if it.present and "paralysed" not in it.traits]
            if able:
                self.in_hand.stop()
                self.take_in_hand(min(able, key=lambda member: max(now, member.ready_at)))
        return self.in_hand

    def share_out(self, worth: float, strongest_foe: int) -> None:
        """`worth` is what the kill would earn a lone character of level 1."""
        living = self.living()
        least = strongest_foe - self.leader.floor.tuning.credit_level_gap
        for member in living:
            if member is self.leader and self.is_led_by_visitor and member.level < least:
                member.tell(Fact.NO_CREDIT)
                continue
            before = member.exp
            share = (1 + _SHARING_BONUS) / (len(living) + _SHARING_BONUS)
            # Or putting off training would earn more.
            gain_exp(member, worth * share / earned_level(member))
            if self.in_battle:
                self.spoils[member] = self.spoils.get(member, 0) + member.exp - before

    def parries(self, member: Player) -> bool:
        """One try a turn."""
        floor = member.floor
        ready = self.parrying.pop(member, -1) >= floor.clock.now
        return ready and percent(floor.rng, self.continent.parry_percent + member.level)

    # What the band has.

    def best(self, name: Talent) -> int:
        return max((talent(member, name) for member in self.living()), default=0)

    def lacking_relics(self) -> list[str]:
        quest = self.continent.quest
        held = {it.artifact.id for pack in self.leader.packs() for it in pack.items if it.artifact}
        return [it for it in (quest.relics if quest else ()) if it not in held | self.echoes]

    def times_granted(self, gift: Gift) -> int:
        """To the leader's account, since characters can be made without end."""
        grants = self.leader.realm.grants.get(self.leader.account_id, {})
        return grants.get(f"{self.continent.id}:{gift}", 0)

    def note_grant(self, gift: Gift) -> None:
        realm, account = self.leader.realm, self.leader.account_id
        grants = realm.grants.setdefault(account, {})
        grants[f"{self.continent.id}:{gift}"] = self.times_granted(gift) + 1
        realm.note_roll(account)

    def claim_first_giving(self) -> bool:
        """Says whether its leader is the account's first character to claim it."""
        realm, leader = self.leader.realm, self.leader
        grants = realm.grants.setdefault(leader.account_id, {})
        realm.note_roll(leader.account_id)
        return grants.setdefault(f"{self.continent.id}:giver", leader.id) == leader.id

    def can_harm(self, kind: MonsterKind) -> bool:
        quest = self.continent.quest
        return not (quest and kind.id == quest.villain and self.lacking_relics())

    def opens(self, passage: Passage) -> bool:
        if passage.relics and self.lacking_relics():
            return False
        return not passage.wearing or any(
            (not passage.bearers or {member.race.id, member.class_.id} & {*passage.bearers})
            and any(item.worn and item.kind.id == passage.wearing for item in member.pack.items)
            for member in self.living()
        )


def band_of(player: Player) -> Band:
    if not player.band:
        raise RefusedError(Reason.NO_BAND)
    return player.band


def require_rest(player: Player) -> Band:
    band = band_of(player)
    if band.review_battle():
        raise RefusedError(Reason.IN_BATTLE)
    return band


def member_numbered(among: Iterable[Player], number: int) -> Player:
    if not (member := next((it for it in among if number_of(it) == number), None)):
        raise RefusedError(Reason.NO_MEMBER)
    return member


def house_of(player: Player) -> Literal["guild", "gambling"] | None:
    leader = player.leader
    return leader.floor.terrain_at(leader.cell).house if leader.present else None
