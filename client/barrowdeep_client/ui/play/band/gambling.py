"""Blackjack."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Mode
from barrowdeep_client.ui.play.band.members import switches_member
from barrowdeep_client.ui.play.prompts import CountPrompt
from barrowdeep_client.ui.rows import Box, Row, key_hints, spread, text, wrap
from barrowdeep_protocol.bands import Draw, Stake

_RULES = (
    "Come nearer 21 than the dealer, without going over, to win your stake again. The dealer "
    "stands on 17 and wins ties, though a skilled gambler may get a tied stake back."
)
_OUTCOMES = {
    "won": ("You win {} gold.", theme.GOOD),
    "lost": ("You lose {} gold.", theme.BAD),
    "returned": ("A tie, and you talk your {} gold back.", theme.NOTICE),
}


class Blackjack(Mode):
    def stale(self) -> bool:
        return self.state.house.kind != "gambling"

    @property
    def _in_play(self) -> bool:
        cards = self.state.house.cards
        return cards is not None and cards.outcome is None

    @property
    def _gold(self) -> int:
        return self.state.status.gold if self.state.status else 0

    def press(self, key: str) -> None:
        if self._in_play and key in ("h", "s"):
            self.ui.session.send(Draw(key == "h"))
        elif not self._in_play and key == "enter":
            self._name_stake()
        elif not switches_member(self.ui, key):
            super().press(key)

    def _name_stake(self) -> None:
        ui, house = self.ui, self.state.house
        if not (most := min(self._gold, house.greatest_stake)):
            ui.log.add("You have no gold to stake.", "notice")
            return
        usual = min(most, house.cards.stake if house.cards else 10)
        ui.open(
            CountPrompt(
                ui, "Stake {} gold?".format, usual, most, lambda gold: ui.session.send(Stake(gold))
            )
        )

    def box(self, width: int, height: int) -> Box:
        width, cards, gambler = min(width, 56), self.state.house.cards, self.state.in_hand
        rows = [*wrap(_RULES, width, theme.MUTED), []]
        if cards:
            hidden = ["?"] * (cards.outcome is None)
            for who, held, total in (
                ("Dealer", cards.dealer + hidden, cards.dealer_total),
                ("You", cards.hand, cards.total),
            ):
                shown = text(f"{who:<8}") + text(" ".join(f"[{it}]" for it in held), theme.STRONG)
                rows.append(spread(shown, text(str(total)), width))
            words, style = _OUTCOMES.get(
                cards.outcome or "", ("The stake is {} gold.", theme.PLAIN)
            )
            rows += [[], text(words.format(cards.stake), style)]
        purse = text(f"{gambler.name if gambler else ''}: {self._gold} gold", theme.GOLD)
        return Box("Gambling House", width, rows[-height:], purse)

    def hint(self, width: int) -> Row:
        if self._in_play:
            return key_hints(("h", "hit"), ("s", "stand"))
        return key_hints(
            ("Enter", "name a stake"), (key_for("next_member"), "another plays"), ("Esc", "leave")
        )
