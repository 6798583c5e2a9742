"""What comes for those who stay too long on one floor."""

from barrowdeep.content.places import Dungeon, Pursuer
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import random_square
from barrowdeep.rules.timing.clock import TURN

_SQUARES_TRIED = 12


def _pursuer_of(floor: Floor) -> Pursuer | None:
    return floor.theme.pursuer if isinstance(floor.theme, Dungeon) else None


def expect_pursuer(floor: Floor) -> None:
    """By the floor's own clock, so that leaving the game and coming back gains nothing."""
    if not (pursuer := _pursuer_of(floor)):
        return
    for turn in (pursuer.warns_at, pursuer.comes_at):
        if turn * TURN > floor.clock.now:
            floor.clock.set(floor.pursuit_alarm, turn * TURN)
            return
    for monster in floor.monsters:
        if monster.kind.id == pursuer.monster:
            floor.rouse(monster)


def remind(player: Player) -> None:
    """For one who has come back to a floor, perhaps days later."""
    now = player.floor.clock.now
    if (pursuer := _pursuer_of(player.floor)) and now >= pursuer.warns_at * TURN:
        has_come = now >= pursuer.comes_at * TURN
        player.tell(Fact.PURSUED, text=pursuer.arrival if has_come else pursuer.warning)


def draw_nearer(floor: Floor) -> None:
    if not (pursuer := _pursuer_of(floor)):
        return
    if floor.clock.now >= pursuer.comes_at * TURN and (cell := _far_square(floor)):
        spawn(floor, floor.content.monsters[pursuer.monster], cell, awake=True)
    for player in floor.players:
        remind(player)
        player.stop_walking()
        player.stop()
    expect_pursuer(floor)


def _far_square(floor: Floor) -> int | None:
    """Never so near that its coming is a death without a chase."""

    def room_to_run(cell: int) -> int:
        return min(floor.grid.distance(cell, player.cell) for player in floor.players)

    squares = filter(None, (random_square(floor) for _ in range(_SQUARES_TRIED)))
    return max(squares, key=room_to_run, default=None)
