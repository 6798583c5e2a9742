"""What the world itself remembers, apart from its floors, characters and artifacts."""

from collections.abc import Collection
from typing import Literal

import msgspec

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Dungeon
from barrowdeep.content.tuning import Tuning
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Deck

Outcome = Literal["diving", "died", "finished"]

DAY = 86_400
_RANKED = 50
# Each new floor makes a dungeon this much less neglected.
_SECONDS_PER_VISIT = 4 * 3600


class Ranking(msgspec.Struct):
    character_id: int
    name: str
    level: int
    depth: int
    outcome: Outcome


def _in_order(former: tuple[str, ...], present: Collection[str]) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys((*former, *present)) if each in present)


class Chronicle(msgspec.Struct):
    """Saved as it is, so add fields only with defaults."""

    seed: int
    """For what must come out the same at every start, such as the themes of a dive."""
    unmade: set[str] = set()
    visited_at: dict[str, float] = {}
    rankings: dict[str, list[Ranking]] = {}
    entrances: dict[str, dict[str, tuple[int, int]]] = {}
    """Kept, since where one falls depends on those before it, and so on the content's order."""
    decks: dict[str, Deck] = {}
    """Kept, since the deal depends on their order, which editing the content files may change."""

    def keep_decks(self, content: Content) -> None:
        """Brings them into line with the content. What is new goes last."""
        former, self.decks = self.decks, {}
        for category in content.categories.values():
            if category.flavours:
                kinds = [it.id for it in content.items.values() if it.category == category.id]
                old_kinds, old_flavours = former.get(category.id, ((), ()))
                self.decks[category.id] = (
                    _in_order(old_kinds, kinds),
                    _in_order(old_flavours, category.flavours),
                )

    def rank(self, dungeon: Dungeon, player: Player, depth: int, outcome: Outcome | None) -> None:
        """No outcome is a withdrawal, which is not ranked. Of equals, the earlier stays ahead."""
        if not dungeon.challenge:
            return
        ranked = [
            entry for entry in self.rankings.get(dungeon.id, []) if entry.character_id != player.id
        ]
        if outcome:
            ranked.append(Ranking(player.id, player.name, player.level, depth, outcome))
        ranked.sort(key=lambda entry: (entry.outcome != "finished", -entry.depth))
        self.rankings[dungeon.id] = ranked[:_RANKED]

    def abandon_dives(self, character_id: int) -> None:
        """What it finished or died in stays on record."""
        for ranked in self.rankings.values():
            ranked[:] = [
                entry
                for entry in ranked
                if entry.character_id != character_id or entry.outcome != "diving"
            ]

    def claim_neglect(self, tuning: Tuning, dungeon: Dungeon, now: float) -> int:
        """The extra percent of experience on a new floor of a dungeon that nobody visits."""
        longest = max((step.days for step in tuning.neglect), default=0) + 1
        last = max(self.visited_at.get(dungeon.id, 0), now - longest * DAY)
        self.visited_at[dungeon.id] = min(now, last + _SECONDS_PER_VISIT)
        return max(
            (step.exp for step in tuning.neglect if now - last >= step.days * DAY), default=0
        )
