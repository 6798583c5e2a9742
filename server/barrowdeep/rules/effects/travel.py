"""Effects that move their subject."""

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import one_in
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByFalling, ByRecall
from barrowdeep.rules.squares import free_squares_near, random_square


def _carry(subject: Actor, cell: int | None, fact: Fact) -> bool:
    if cell is None:
        return False
    subject.floor.show(fact, subject)
    subject.floor.move(subject, cell)
    if isinstance(subject, Player):
        subject.stop_walking()
    return True


@handles(fx.Teleport)
def teleport(effect: fx.Teleport, use: Invocation, subject: Actor) -> bool:
    return _carry(
        subject, random_square(use.floor, subject.cell, use.roll(effect.range)), Fact.TELEPORTED
    )


@handles(fx.Pull)
def pull(effect: fx.Pull, use: Invocation, subject: Actor) -> bool:
    if not use.user or use.floor.grid.distance(use.user.cell, subject.cell) <= 1:
        return False
    return _carry(subject, next(free_squares_near(use.floor, use.user.cell, 2), None), Fact.PULLED)


def _check_dungeon(effect: fx.ChangeFloor, use: Invocation, player: Player) -> None:
    if not use.floor.depth:
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.ChangeFloor, Player, _check_dungeon)
def change_floor(effect: fx.ChangeFloor, use: Invocation, player: Player) -> bool:
    if not use.floor.depth:
        return False
    back = effect.either_way and one_in(use.floor.rng, 2)
    use.floor.depart(player, ByFalling(-effect.floors if back else effect.floors))
    return True


def _check_destination(effect: fx.Recall, use: Invocation, player: Player) -> None:
    if not use.floor.depth and not player.knowledge.deepest:
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.Recall, Player, _check_destination)
def recall(effect: fx.Recall, use: Invocation, player: Player) -> bool:
    if not use.floor.depth and not player.knowledge.deepest:
        player.tell(Fact.NOTHING_HAPPENS)
        return False
    use.floor.depart(player, ByRecall())
    return True
