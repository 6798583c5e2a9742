"""The bot that leads a band, and keeps its members and their goods forever on the move."""

from barrowdeep.bench.crash.bots import CrashBot
from barrowdeep.bench.crash.stage import BAND_CLASS, BAND_RACE
from barrowdeep_protocol import bands
from barrowdeep_protocol.commands import Command, Wait
from barrowdeep_protocol.frames import Frame

KEPT = 6
"""More than a band holds, so that some are always on the roll."""
_DISMISSING_SHARE = 0.08


class Captain(CrashBot):
    """Stays in a guild, where a band and the account's roll are saved apart but deal together."""

    prefix, race, class_ = "Captain", BAND_RACE, BAND_CLASS

    def notice(self, frame: Frame, gained: set[int]) -> None:
        if frame.house and frame.house.kind == "guild":
            holdings = frame.house.holdings
            self.ledger.saw_band(
                {each.member for each in holdings if each.member},
                {item for each in holdings for item, _, _ in each.items},
            )

    def choose(self) -> Command:
        state, rng = self.state, self.rng
        if draft := state.house.draft:
            return bands.Enrol() if draft.record else _shape(draft)
        if state.house.kind != "guild":
            return self._step(lambda cell: "Guild" in state.terrain_at(cell).name) or Wait()
        everyone = state.house.holdings
        if len(kept := [each for each in everyone if each.member]) < KEPT:
            return bands.Call("".join(rng.choices("abcdefgh", k=10)), BAND_RACE)
        if rng.random() < _DISMISSING_SHARE:
            return self._dismiss(min(kept, key=lambda each: each.gold))
        giver, taker = rng.sample(everyone, 2)
        if giver.member and rng.random() < 0.4:
            waits = any(each.number == giver.member for each in state.house.roll)
            return bands.Muster(giver.member, joins=waits)
        item = rng.choice(giver.items)[0] if giver.items else None
        return bands.Hand(giver.member, taker.member, item, gold=rng.randint(0, giver.gold))

    def _dismiss(self, poorest: bands.Holdings) -> Command:
        # No gold ever leaves, so that any world at all must hold the same.
        if poorest.gold:
            return bands.Hand(poorest.member, 0, gold=poorest.gold)
        self.ledger.dismissed({poorest.member, *(item for item, _, _ in poorest.items)})
        return bands.Dismiss(poorest.member)


def _shape(draft: bands.Draft) -> bands.Shape:
    bonus, left = {}, draft.points
    for name, rolled in draft.attributes.items():
        bonus[name] = min(left, 100 - rolled)
        left -= bonus[name]
    return bands.Shape(bonus, BAND_CLASS, ["arms"] * draft.picks)
