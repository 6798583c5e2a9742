"""Commands on a neighbouring square, which ask for a direction only when there is a choice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from barrowdeep_client.state import GameState
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.prompts import DirectionPrompt
from barrowdeep_protocol.commands import Bash, Close, Command, Dig, Disarm, Open
from barrowdeep_protocol.common import STEPS, Direction


@dataclass(frozen=True)
class Work:
    verb: str
    feature: str
    """The terrain it applies to."""
    towards: Callable[[Direction], Command]
    underfoot: Command | None = None
    """For work that also applies to a chest, or to its terrain while standing on it."""
    on_anything_solid: bool = False
    """For work that may also apply to terrain with no feature to tell it by, such as a mirror."""


WORK = {
    "open": Work("Open", "door", Open, Open()),
    "close": Work("Close", "open_door", Close),
    "bash": Work("Bash", "door", Bash, on_anything_solid=True),
    "dig": Work("Dig", "diggable", Dig),
    "disarm": Work("Disarm", "trap", Disarm, Disarm()),
}
"""By their names in the key table."""


def chest_underfoot(state: GameState) -> bool:
    return any(item.chest for item in state.underfoot)


def begin_work(ui: Ui, work: Work) -> None:
    state = ui.state
    around = {
        direction: state.terrain_at(cell)
        for direction in STEPS
        if (cell := state.neighbour(state.at, direction)) is not None and state.cells[cell] > 1
    }
    obvious = [work.towards(way) for way, each in around.items() if each.feature == work.feature]
    in_doubt = work.on_anything_solid and any(
        not each.passable and each.feature is None for each in around.values()
    )
    standing_on_it = chest_underfoot(state) or state.terrain_at(state.at).feature == work.feature
    if work.underfoot and standing_on_it:
        obvious.append(work.underfoot)
    if len(obvious) == 1 and not in_doubt:
        ui.act(obvious[0])
    else:
        here = partial(ui.act, work.underfoot) if work.underfoot else None
        ui.open(DirectionPrompt(ui, work.verb, lambda way: ui.act(work.towards(way)), here))
