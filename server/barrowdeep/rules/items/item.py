"""One item, or one stack. Items are values: only `custody` changes what a container holds."""

from dataclasses import dataclass, field, replace

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Effects
from barrowdeep.content.items import Activation, Artifact, Category, Ego, ItemKind
from barrowdeep.content.powers import Powers
from barrowdeep.content.vocabulary import SUSTAINS, Bonus, Trait

MAX_STACK = 99


@dataclass(frozen=True)
class Randart:
    """What makes an item a lesser artifact."""

    name: str
    egos: tuple[Ego, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    kind: ItemKind
    category: Category
    id: int = 0
    """Given when it enters the world; until then it is only a draft."""
    count: int = 1
    bonus: dict[Bonus, int] = field(default_factory=dict)
    ego: Ego | None = None
    artifact: Artifact | None = None
    cursed: bool = False
    identified: bool = True
    """Whether its own bonuses and charges are known. Knowing its kind is the character's affair."""
    charges: int = 0
    fuel: int = 0
    cooldown: int = 0
    """Turns of being carried until it works again."""
    lock: int = 0
    trap: str | None = None
    inscription: str = ""
    paid: int | None = None
    """What a shop last sold it for. None pays more, so that improving wares is no living."""
    worn: str | None = None
    """The slot it is worn in."""
    randart: Randart | None = None
    economy: str = ""
    """That of whoever has carried it. Nobody of another can have it."""
    runes: bool = False
    """It has yet to be translated."""

    @property
    def is_artifact(self) -> bool:
        """True or lesser: no element harms it, and nothing enchants or disenchants it."""
        return bool(self.artifact or self.randart)

    @property
    def egos(self) -> tuple[Ego, ...]:
        return self.randart.egos if self.randart else (self.ego,) if self.ego else ()

    @property
    def weight(self) -> int:
        """Of one, in tenths of a pound."""
        pounds = self.category.weight if self.kind.weight is None else self.kind.weight
        return round(pounds * 10)

    @property
    def dice(self) -> Dice | None:
        return (self.artifact and self.artifact.dice) or self.kind.dice

    @property
    def activation(self) -> Activation | None:
        return self.artifact.activation if self.artifact else None

    @property
    def effects(self) -> Effects:
        return self.activation.effects if self.activation else self.kind.effects

    @property
    def verb(self) -> str | None:
        return "activate" if self.activation else self.category.verb if self.kind.effects else None

    @property
    def recharge_turns(self) -> int:
        return self.activation.recharge if self.activation else self.kind.recharge

    @property
    def powers(self) -> list[Powers]:
        return [source.powers for source in (self.artifact, *self.egos, self.kind) if source]

    @property
    def traits(self) -> set[Trait]:
        traits = {trait for powers in self.powers for trait in powers.traits}
        sustains = self.ego.sustains_by_strength if self.ego else ()
        if 0 < (strength := self.bonus.get("str", 0)) <= len(sustains):
            traits.add(SUSTAINS[sustains[strength - 1]])
        return traits

    @property
    def stack_limit(self) -> int:
        return 2**53 if self.category.money else MAX_STACK if self.category.stacks else 1

    def as_it_seems(self) -> "Item":
        """To one who knows its kind: until it is identified, a plain one with nothing rolled."""
        if self.identified:
            return self
        bounds = {name: dice.bounds() for name, dice in self.kind.powers.bonus.items()}
        fixed = {name: least for name, (least, most) in bounds.items() if least == most}
        return replace(
            self,
            bonus=fixed,
            ego=None,
            artifact=None,
            randart=None,
            cursed=self.kind.cursed,
            charges=0,
            lock=0,
            trap=None,
        )

    def with_bonus(self, bonus: Bonus, change: int) -> dict[Bonus, int]:
        return self.bonus | {bonus: self.bonus.get(bonus, 0) + change}

    def stacks_with(self, other: "Item") -> bool:
        return (
            self.kind is other.kind
            and self.category.stacks
            and self.ego is other.ego
            and self.economy == other.economy
            and self.bonus == other.bonus
            and self.cursed == other.cursed
            and self.runes == other.runes
            and self.identified == other.identified
            # A find joins the labelled stack; two labels stay apart.
            and other.inscription in ("", self.inscription)
        )
