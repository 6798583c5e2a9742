"""A character, whether or not it stands on a floor."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Literal

from barrowdeep.content.characters import Class, Mode, Race
from barrowdeep.content.vocabulary import Stat
from barrowdeep.grid.grid import LIT
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.characters.figures import Figures, derive
from barrowdeep.rules.characters.knowledge import Knowledge
from barrowdeep.rules.characters.schooling import Upbringing
from barrowdeep.rules.events import Event, Fact, Reason
from barrowdeep.rules.items.containers import Locker, Pack
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.party import Party
from barrowdeep.rules.run import Run as SoloRun
from barrowdeep.rules.timing.clock import Alarm, Duty, turn_length
from barrowdeep_protocol.commands import Command, Explore, GoTo, Rest, Run, Walk

if TYPE_CHECKING:
    from barrowdeep.rules.bands.band import Band
    from barrowdeep.rules.realm import ByDeath, ByRetiring, Realm
    from barrowdeep.rules.space.sight import Sight

STARTING_FOOD = 7500
BLOATED, FULL, HUNGRY, WEAK, FAINT = 15000, 10000, 2000, 1000, 300
Standing = Literal["none", "winner", "fallen"]
_INBOX = 200


@dataclass(slots=True)
class Whereabouts:
    """Where a character is, or comes back to."""

    place: str
    depth: int = 0
    floor: int | None = None
    """The floor's serial. If that floor is gone, the character gets a new one at that depth."""
    x: int = 0
    y: int = 0


@dataclass(slots=True)
class Routine:
    """A command that repeats until it is done or disturbed."""

    command: Command
    known_threats: set[Actor]
    hurries: bool
    """Whether time may run faster meanwhile."""
    quarry: Actor | None = None
    """Whom it keeps shooting at. Nothing but its own end or a new command stops that."""
    noticed: set[Actor | int] = field(default_factory=set)
    """For a walk: the monsters, and the cells of piles, that it has no need to stop for."""
    trail: tuple[int, ...] = ()
    follows_bends: bool = False


class Player(Actor):
    # Past 30 attributes, Python would give each character a whole dictionary, which is slower.
    __slots__ = (
        "__weakref__",
        "account_id",
        "act_alarm",
        "band",
        "bind_meter",
        "calm_from",
        "class_",
        "consume_alarm",
        "exp",
        "fate",
        "feeling_after",
        "figures",
        "flashes",
        "floor_seconds",
        "foe",
        "food",
        "ghost",
        "gold",
        "has_led",
        "has_prayed",
        "helped_at",
        "home",
        "honour",
        "hp_fraction",
        "hp_rolls",
        "id",
        "ignoring",
        "inbox",
        "knowledge",
        "last_seq",
        "lives",
        "locker",
        "lost_artifacts",
        "mana",
        "mana_fraction",
        "mode",
        "name",
        "new_proposals",
        "passers",
        "patient",
        "peak_exp",
        "peak_stats",
        "present_since",
        "proposals",
        "queue",
        "race",
        "ready_at",
        "realm",
        "recover_alarm",
        "routine",
        "run",
        "searching",
        "senses_danger",
        "sight",
        "slowed_until",
        "standing",
        "stats",
        "study_meter",
        "tolls_felt",
        "unreported_death",
        "upbringing",
        "watchable",
        "whereabouts",
    )

    def __init__(
        self,
        realm: Realm,
        character_id: int,
        account_id: int,
        name: str,
        race: Race,
        class_: Class,
        stats: dict[Stat, int],
        hp_rolls: list[int],
        knowledge: Knowledge,
        mode: Mode,
    ) -> None:
        tuning = realm.content.tuning
        self.realm = realm

        # Saved.
        self.id = character_id
        self.account_id = account_id
        self.name = name
        self.race = race
        self.class_ = class_
        self.stats = stats
        self.peak_stats = dict(stats)
        """What the stats are when nothing has drained them."""
        self.hp_rolls = hp_rolls
        self.knowledge = knowledge
        self.pack = Pack(self, (class_.plain or tuning).pack_size)
        self.level = 1
        self.exp = self.peak_exp = 0.0
        self.hp = self.mana = 0
        self.hp_fraction = self.mana_fraction = 0
        """Of 65536."""
        self.gold = 0
        self.food = STARTING_FOOD
        self.mode = mode
        self.lives = mode.lives or 1
        self.ghost = False
        self.fate: str | None = None
        """What ended it, once it has no lives left."""
        self.locker = Locker(self, tuning.locker_size)
        self.patient = self.watchable = False
        self.ignoring: list[str] = []
        self.lost_artifacts: list[str] = []
        """The names of those reclaimed while it was away, until its player is told."""
        self.run: SoloRun | None = None
        self.has_prayed = False
        self.standing: Standing = "none"
        self.honour: str | None = None
        self.upbringing: Upbringing | None = None
        self.band: Band | None = None
        """On a continent, the band that it leads or follows."""
        self.has_led = False
        """Whether it has ever had a band."""
        self.home = tuning.roles.start_town
        """The town last visited, where recall and death lead."""
        self.statuses = {}
        self.searching = False
        self.bind_meter = self.study_meter = 0
        self.whereabouts = Whereabouts(tuning.roles.start_town)
        """Kept true only while not present; `position` is always true."""
        self.floor_seconds = 0.0
        """Spent on this floor before `present_since`."""
        self.feeling_after = 0.0
        """The time on this floor that earns its feeling."""

        # For as long as it is in play.
        self.present = False
        self.present_since = 0.0
        self.unreported_death: ByDeath | ByRetiring | None = None
        self.sight: Sight
        self.passers: dict[Actor, None] | None = None
        """In a crowd, who has moved since the last frame, for as long as that is all the news."""
        self.inbox: deque[Event] = deque(maxlen=_INBOX)
        self.queue: list[Command] = []
        self.last_seq = 0
        self.routine: Routine | None = None
        self.foe: Actor | None = None
        """Whom it strikes back at when idle."""
        self.ready_at = 0
        self.calm_from = 0
        self.helped_at: int | None = None
        """When it last wounded a monster or helped an ally on this floor."""
        self.slowed_until = -inf
        self.proposals: dict[tuple[str, int], float] = {}
        """Until when each may be accepted, by its kind and the id of who made it."""
        self.new_proposals: list[tuple[Literal["party", "trade"], str]] = []
        self.flashes: list[tuple[list[int], str | None]] = []
        self.senses_danger = False
        self.tolls_felt: set[tuple[int, Fact]] = set()
        """What each worn item, by id, has been seen to take on this floor."""
        self.act_alarm = Alarm(Duty.ACT, self)
        self.recover_alarm = Alarm(Duty.RECOVER, self)
        self.consume_alarm = Alarm(Duty.CONSUME, self)
        self.figures: Figures
        self._adopt(derive(self, self.pack.items))

    @property
    def party(self) -> Party | None:
        return self.realm.parties.get(self.id)

    @property
    def leader(self) -> Player:
        """The character that answers for it: itself, unless it is a companion."""
        return self.band.leader if self.band else self

    @property
    def public_name(self) -> str:
        """To those outside its band, so that a companion cannot pass for a character."""
        return self.name if self is self.leader else f"{self.leader.name}'s {self.name}"

    @property
    def is_spent(self) -> bool:
        """Whether it is a ghost with no living companion to act for it."""
        return self.ghost and not (self.band and self.band.living())

    def packs(self) -> list[Pack]:
        """Its own, and its companions'."""
        return [member.pack for member in self.band.members] if self.band else [self.pack]

    def _adopt(self, figures: Figures) -> None:
        self.figures = figures
        self.traits, self.ac, self.max_hp = figures.traits, figures.ac, figures.max_hp
        self.speed, self.period = figures.speed, turn_length(figures.speed)
        self.hp = min(self.hp, figures.max_hp)
        self.mana = min(self.mana, figures.max_mana)

    def refresh(self) -> None:
        before = self.figures
        self._adopt(derive(self, self.pack.items))
        self.touch()
        if self.present:
            self.start_recovering()
            if self.max_hp != before.max_hp:
                self.floor.looks_changed(self)
            if (self.figures.light, self.traits, self.figures.senses) != (
                before.light,
                before.traits,
                before.senses,
            ):
                self.floor.light_changed(self)

    def release(self) -> None:
        """Of one that is saved and let go: undoes its cycles, which spares the collector."""
        for alarm in (self.act_alarm, self.recover_alarm, self.consume_alarm):
            alarm.release()
        self.inbox.clear()
        self.pack.owner = self.locker.owner = Actor()
        with suppress(AttributeError):
            del self.sight

    def position(self) -> Whereabouts:
        if not self.present:
            return self.whereabouts
        floor = self.floor
        y, x = divmod(self.cell, floor.grid.width)
        return Whereabouts(floor.place.id, floor.depth, floor.serial, x, y)

    def seconds_on_floor(self, now: float) -> float:
        return self.floor_seconds + (now - self.present_since if self.present else 0)

    def can_see(self) -> bool:
        """Well enough to read."""
        lit = self.figures.light or self.floor.grid.flags[self.cell] & LIT
        return bool(lit) and "blind" not in self.traits

    def is_resting(self) -> bool:
        routine = self.band.head.routine if self.band else self.routine
        return routine is not None and isinstance(routine.command, Rest)

    def start_recovering(self) -> None:
        """Call after anything that time will undo: a wound, spent mana, a status."""
        if self.present and self.recover_alarm.entry is None:
            clock = self.floor.clock
            clock.set(self.recover_alarm, clock.now + self.period)

    def notify(self) -> None:
        """Something it can see may have changed."""
        self.realm.news[self] = self.passers = None

    def touch(self) -> None:
        """Something about the character itself has changed."""
        self.realm.news[self] = self.realm.unsaved_players[self] = self.passers = None

    def tell(
        self,
        fact: Fact | Reason,
        actor: Actor | None = None,
        item: Item | None = None,
        amount: int = 0,
        text: str = "",
    ) -> None:
        """An event that only this character learns of."""
        seen = actor is None or (self.present and self.sight.sees(actor))
        self.inbox.append(Event(fact, actor or self, self, item, amount, text, seen))
        self.touch()

    def lose_calm(self) -> None:
        """For the next few turns, steps take their full time."""
        self.calm_from = self.floor.clock.now + self.floor.tuning.calm_turns * self.period

    def disturb(self) -> None:
        if self.routine and not self.routine.quarry:
            self.stop()

    def stop(self) -> None:
        if self.routine:
            self.routine = None
            self.touch()

    def stop_walking(self) -> None:
        """Drops the steps that were queued before something changed what they would mean."""
        self.queue[:] = [
            command
            for command in self.queue
            if not isinstance(command, Walk | Run | GoTo | Explore)
        ]
        self.disturb()
