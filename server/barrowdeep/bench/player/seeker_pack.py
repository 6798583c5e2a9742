"""What the solo bot does with the things it carries, judged by their known effects."""

from collections.abc import Callable

from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import Command, Drop, Use
from barrowdeep_protocol.frames import ItemView

_WEAPONS = (fx.Damage, fx.Sleep, fx.Teleport, fx.TurnAway, fx.Polymorph)


class SeekerPack:
    def __init__(self, content: Content, state: GameState) -> None:
        self._content = content
        self._state = state

    @property
    def has_prize(self) -> bool:
        return any(item.roomless and not item.ammo for item in self._state.items.values())

    @property
    def bolts(self) -> int:
        return sum(item.count for item in self._state.items.values() if item.ammo)

    def suffers(self, label: str) -> bool:
        return label in self._state.timers

    def _effects(self, item: ItemView) -> fx.Effects:
        return self._content.items[item.kind].effects if item.kind else ()

    def _ready(self, suits: Callable[[ItemView], object]) -> ItemView | None:
        can_read = not (self.suffers("Blind") or self.suffers("Confused"))
        usable = (it for it in self._state.pack if it.verb and (can_read or it.verb != "read"))
        return next((item for item in usable if item.ready and suits(item)), None)

    def _use(self, suits: Callable[[ItemView], object]) -> Command | None:
        return Use(item.id) if (item := self._ready(suits)) else None

    def cure(self) -> Command | None:
        return self._use(lambda item: item.heals)

    def escape(self) -> Command | None:
        return self._use(lambda item: item.escapes)

    def _is_weapon(self, item: ItemView) -> bool:
        first = next(iter(self._effects(item)), None)
        if isinstance(first, fx.Afflict):
            return self._content.statuses[first.status].powers.steady("speed") > 0
        inner = first.effects if isinstance(first, fx.Carrier) else ()
        return any(isinstance(it, _WEAPONS) or self._is_ailment(it) for it in inner)

    def _is_ailment(self, effect: fx.Effect) -> bool:
        return isinstance(effect, fx.Afflict) and not self._content.statuses[effect.status].good

    def weapon(self, aim: tuple[int, int]) -> Command | None:
        """Anything that turns a fight."""
        item = self._ready(lambda it: self._is_weapon(it) and not self.suffers("Hasted"))
        return Use(item.id, aim=aim) if item else None

    def chore(self, just_arrived: bool) -> Command | None:
        """For a quiet moment: try the unknown, use what is for using now, and drop the rest."""
        state = self._state
        weak = state.status is not None and "str" in state.status.drained
        rusty = any(",-" in item.name for item in state.equipment)
        empty = any(item.category.endswith("wand") and not item.ready for item in state.pack)
        wanted: dict[type[fx.Effect], bool] = {
            fx.GainStat: True,
            fx.Enchant: True,
            fx.RestoreStats: weak,
            fx.MendArmour: rusty,
            fx.Charge: empty,
            fx.MapArea: just_arrived and "No magic map" not in state.laws,
            fx.Detect: just_arrived,
        }
        if unknown := self._ready(lambda item: item.kind is None):
            return Use(unknown.id, aim="n")
        if use := self._use(lambda it: wanted.get(type(self._effects(it)[0]))):
            return use
        held = [item for item in state.pack if not item.roomless]
        if len(held) < state.pack_size:
            return None
        return Drop(min(held, key=lambda it: (it.ready, self._is_precious(it))).id)

    def _is_precious(self, item: ItemView) -> bool:
        return bool(item.heals or item.escapes or self._is_weapon(item))
