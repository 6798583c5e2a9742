"""An adventurer that no player plays: a character in all but that."""

from collections import deque
from dataclasses import dataclass, replace

from barrowdeep.content.characters import Class, Mode, Race
from barrowdeep.rules.characters.knowledge import Knowledge
from barrowdeep.rules.characters.schooling import Upbringing, stats_of
from barrowdeep.rules.events import Event, Fact
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Realm

# The leader hears these for itself.
_COMMON_NEWS = {Fact.DIES, Fact.BURST, Fact.WARD_BREAKS, Fact.DOOR_BURSTS, Fact.LAW, Fact.SWAPPED}


class _Relay(deque[Event]):
    """An inbox that passes what concerns a companion on to its leader."""

    def __init__(self, owner: "Companion") -> None:
        super().__init__()
        self.owner = owner

    def append(self, event: Event) -> None:
        owner = self.owner
        if owner.band and owner in (event.actor, event.target) and event.fact not in _COMMON_NEWS:
            owner.leader.inbox.append(replace(event, told_to=owner))


class Companion(Player):
    """In a band it has its leader's `id` and knowledge, so the world holds one character to
    account for the wounds it deals and the artifacts it carries. On the roll it has no band.
    """

    def __init__(
        self,
        realm: Realm,
        number: int,
        account_id: int,
        name: str,
        race: Race,
        class_: Class,
        upbringing: Upbringing,
        hp_rolls: list[int],
        mode: Mode,
    ) -> None:
        stats = stats_of(upbringing, race)
        super().__init__(
            realm, 0, account_id, name, race, class_, stats, hp_rolls, Knowledge(0), mode
        )
        self.number = number
        self.upbringing = upbringing
        self.dead = False
        self.inbox = _Relay(self)

    def notify(self) -> None:
        if self.band:
            self.band.leader.notify()

    def touch(self) -> None:
        if self.band:
            self.band.leader.touch()


def number_of(member: Player) -> int:
    return member.number if isinstance(member, Companion) else 0


def is_dead(member: Player) -> bool:
    return member.dead if isinstance(member, Companion) else member.ghost


@dataclass
class Recruit:
    """An adventurer in the making."""

    name: str
    race: Race
    rolled: Upbringing
    gold: int
    shaped: Companion | None = None
    """As it would be with the choices last made for it."""
