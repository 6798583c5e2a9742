"""What happened, as facts. The view words each one for each witness."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from barrowdeep.rules.actor import Actor
    from barrowdeep.rules.items.item import Item


class Fact(Enum):
    TOLD = auto()
    HIT = auto()
    CRITICAL = auto()
    SNEAK_ATTACK = auto()
    MISSED = auto()
    BLOW = auto()
    REPELLED = auto()
    KILLED = auto()
    DIES = auto()
    NO_CREDIT = auto()
    WAKES = auto()
    ABILITY = auto()
    MISSILE_HIT = auto()
    MISSILE_MISSED = auto()
    MISSILE_BROKE = auto()
    MISSILE_FELL = auto()
    HURT = auto()
    RESISTS = auto()
    SUFFERS = auto()
    UNAFFECTED = auto()
    SAVED = auto()
    AFFLICTED = auto()
    FALLS_ASLEEP = auto()
    HEALED = auto()
    BREEDS = auto()
    TRANSFORMED = auto()
    VANISHES = auto()
    APPEARS = auto()
    TAKES_ITEM = auto()
    DIGS_OUT = auto()
    DOOR_BURSTS = auto()
    WARD_BREAKS = auto()
    LEVEL_GAINED = auto()
    LEVEL_LOST = auto()
    STAT_GAINED = auto()
    STAT_DRAINED = auto()
    STAT_SUSTAINED = auto()
    STAT_RESTORED = auto()
    EXP_GAINED = auto()
    EXP_DRAINED = auto()
    LIFE_HELD = auto()
    EXP_RESTORED = auto()
    MANA_RESTORED = auto()
    MANA_DRAINED = auto()
    FED = auto()
    STOMACH_TURNS = auto()
    HUNGRY = auto()
    WEAK = auto()
    STARVING = auto()
    LIGHT_LOW = auto()
    LIGHT_OUT = auto()
    LIGHT_DIMS = auto()
    REFUELLED = auto()
    CHARGES_DRAINED = auto()
    GOLD_STOLEN = auto()
    ITEM_STOLEN = auto()
    THEFT_FOILED = auto()
    ITEM_DESTROYED = auto()
    CORRODED = auto()
    DISENCHANTED = auto()
    ENCHANTED = auto()
    ENCHANTMENT_FAILED = auto()
    CURSED = auto()
    UNCURSED = auto()
    IDENTIFIED = auto()
    RECHARGED = auto()
    EXPLODED = auto()
    ITEM_READY = auto()
    CREATED = auto()
    TELEPORTED = auto()
    PULLED = auto()
    SENSED = auto()
    SENSED_MONSTERS = auto()
    MAPPED = auto()
    LIGHT = auto()
    DARKNESS = auto()
    GENOCIDE = auto()
    BURST = auto()
    AGGRAVATED = auto()
    GROUND_CHANGED = auto()
    WALL_MELTS = auto()
    QUAKE = auto()
    NOTHING_HAPPENS = auto()
    USED = auto()
    RECOGNISED = auto()
    FUMBLED = auto()
    NO_CHARGES = auto()
    CAST = auto()
    SPELL_FAILED = auto()
    SPELL_LEARNT = auto()
    GOLD_FOUND = auto()
    UNDERFOOT = auto()
    PICKED_UP = auto()
    DROPPED = auto()
    LITTERED = auto()
    WORN = auto()
    WORN_CURSE = auto()
    TAKEN_OFF = auto()
    BOUGHT = auto()
    SOLD = auto()
    FOUND = auto()
    TRAPPED = auto()
    DANGER_SENSED = auto()
    FLOATED = auto()
    LOCK_PICKED = auto()
    LOCK_HOLDS = auto()
    DISARMED = auto()
    DISARM_FAILED = auto()
    DUG = auto()
    CHEST_OPENED = auto()
    SWAPPED = auto()
    WOUNDS_BOUND = auto()
    DISTURBED = auto()
    ARRIVED = auto()
    FAR_TOO_DEEP = auto()
    FEELING = auto()
    ARTIFACT_LENT = auto()
    ARTIFACT_TIMED = auto()
    NO_DEATH_HERE = auto()
    GEAR_LEFT = auto()
    ARTIFACT_LOST = auto()
    GIVEN = auto()
    DEFEATED = auto()
    REVIVED = auto()
    MISHAP = auto()


class Reason(Enum):
    """Why a command was refused."""

    BLOCKED = auto()
    OCCUPIED = auto()
    AFRAID = auto()
    BLIND = auto()
    CONFUSED = auto()
    DARK = auto()
    PEACEFUL = auto()
    NO_STAIRS = auto()
    NO_ITEM = auto()
    NOTHING_HERE = auto()
    TOO_FEW = auto()
    PACK_FULL = auto()
    CANNOT_WEAR = auto()
    NOT_WORN = auto()
    MUST_WEAR = auto()
    WORN = auto()
    STUCK_ON = auto()
    CANNOT_USE = auto()
    RECHARGING = auto()
    EMPTY = auto()
    USELESS_HERE = auto()
    NO_TARGET = auto()
    NO_BOW = auto()
    NO_AMMO = auto()
    NO_SPELL = auto()
    NO_BOOK = auto()
    CANNOT_LEARN = auto()
    NOTHING_TO_OPEN = auto()
    NOTHING_TO_CLOSE = auto()
    NOTHING_TO_BASH = auto()
    NOTHING_TO_DISARM = auto()
    NOTHING_TO_IDENTIFY = auto()
    NOTHING_TO_RECHARGE = auto()
    NOTHING_TO_REFUEL = auto()
    NOTHING_TO_ENCHANT = auto()
    DOOR_STUCK = auto()
    CANNOT_DIG = auto()
    ENEMY_NEAR = auto()
    UNHURT = auto()
    NO_SHOP = auto()
    SOLD_OUT = auto()
    PRICE_CHANGED = auto()
    TOO_POOR = auto()
    NOT_BOUGHT = auto()
    QUEUE_FULL = auto()


class Affliction(Enum):
    """Causes of death that are no monster, trap or item."""

    POISON = auto()
    HUNGER = auto()


class RefusedError(Exception):
    """A command cannot be carried out. Raise it before changing anything: it costs no time."""

    def __init__(self, reason: Reason, text: str = "") -> None:
        self.reason = reason
        self.text = text


class Event(NamedTuple):
    fact: Fact | Reason
    actor: Actor | None = None
    target: Actor | None = None
    item: Item | None = None
    amount: int = 0
    text: str = ""
    """A name or phrase from the content files."""
    sees_actor: bool = True
    sees_target: bool = True
