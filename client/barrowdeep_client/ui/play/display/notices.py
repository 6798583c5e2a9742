"""What is written over the edges of the map: a boss's health, a proposal, the state of the link."""

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.hotbar import hotbar_row
from barrowdeep_client.ui.rows import Row, bar, fit, key_hints, length, rule, spread, styled, text
from barrowdeep_client.ui.wording import sentence_case

MOST_BOSSES = 2


def boss_bars(state: GameState, width: int) -> list[Row]:
    return [
        bar(
            sentence_case(actor.name),
            f"{percent}%",
            min(percent, 100) / 100,
            width,
            theme.BAR_PERIL,
        )
        for actor in state.actors.values()
        if (percent := actor.boss_percent) is not None and percent >= 0
    ][:MOST_BOSSES]


def proposal_notice(state: GameState, width: int) -> list[Row]:
    if state.watching or not (proposals := state.proposals):
        return []
    wish = "invites you to a party" if proposals[0].kind == "party" else "asks to trade"
    keys = key_hints((key_for("accept"), "accept"), (key_for("decline"), "decline "))
    notice = spread(text(f" {proposals[0].by} {wish}.", theme.STRONG), keys, width)
    return [styled(notice, theme.SELECTED)]


def divider(ui: Ui, width: int) -> Row:
    """The line between the map and the log, which carries the hotbar and the latency."""
    if footnote := ui.top.footnote():
        left, right = text(" ") + footnote + text(" "), Row()
    else:
        latency = ui.session.latency
        left = [] if ui.state.watching else hotbar_row(ui)
        right = text(f" {max(1, round(latency * 1000))} ms ", theme.MUTED) if latency else []
    return fit(left + rule(width - length(left) - length(right)) + right, width)
