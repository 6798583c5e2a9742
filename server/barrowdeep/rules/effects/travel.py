"""Effects that move their subject."""

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import one_in
from barrowdeep.content.places import Dungeon
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByFalling, ByRecall, ByRetiring
from barrowdeep.rules.space.anchors import in_anchor_field, is_anchored, recall_refusal
from barrowdeep.rules.space.squares import free_squares_near, random_square


def _holds_fast(use: Invocation, subject: Actor, cell: int | None = None) -> bool:
    resists = use.user is not subject and "resists_teleport" in subject.traits
    held = (
        is_anchored(subject)
        or (cell is not None and in_anchor_field(use.floor, cell))
        or (resists and one_in(use.floor.rng, 2))
    )
    if held:
        use.floor.show(Fact.HELD_FAST, subject)
    return held


def _carry(subject: Actor, cell: int, fact: Fact) -> bool:
    subject.floor.show(fact, subject)
    subject.floor.move(subject, cell)
    if isinstance(subject, Player):
        subject.stop_walking()
    return True


def _landing(subject: Actor, radius: int) -> int | None:
    floor = subject.floor
    if "aquatic" not in subject.traits:
        return random_square(floor, subject.cell, radius)
    pools = [
        cell
        for cell in floor.water_squares
        if floor.grid.distance(subject.cell, cell) <= radius and floor.grid.is_free(cell)
    ]
    return floor.rng.choice(pools) if pools else None


def _marches_as_one(subject: Actor) -> bool:
    """On the surface a band shares one square, and goes only where its feet can take it."""
    return isinstance(subject, Player) and subject.band is not None and not subject.floor.depth


def _check_room(effect: fx.Teleport, use: Invocation, player: Player) -> None:
    if _marches_as_one(player):
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.Teleport, check=_check_room)
def teleport(effect: fx.Teleport, use: Invocation, subject: Actor) -> bool:
    if _marches_as_one(subject):
        return False
    cell = _landing(subject, use.roll(effect.range))
    if cell is None or _holds_fast(use, subject, cell):
        return False
    return _carry(subject, cell, Fact.TELEPORTED)


@handles(fx.ToExit, Player)
def to_exit(effect: fx.ToExit, use: Invocation, player: Player) -> bool:
    """Whoever stands there changes places with the subject."""
    floor = use.floor
    onward = "up" if isinstance(floor.place, Dungeon) and floor.place.tower else "down"
    exits = floor.cells_where(lambda terrain: terrain.stairs == onward)
    exits = exits or floor.cells_where(lambda terrain: terrain.stairs)
    exits = [cell for cell in exits if floor.actors.get(cell) not in floor.players]
    if not exits or _holds_fast(use, player, exits[0]):
        return False
    return _carry(player, exits[0], Fact.TELEPORTED)


@handles(fx.Pull)
def pull(effect: fx.Pull, use: Invocation, subject: Actor) -> bool:
    if not use.user or use.floor.grid.distance(use.user.cell, subject.cell) <= 1:
        return False
    cell = next(free_squares_near(use.floor, use.user.cell, 2), None)
    resistible = not effect.irresistible or "martyr" in subject.traits
    if cell is None or (resistible and _holds_fast(use, subject, cell)):
        return False
    return _carry(subject, cell, Fact.PULLED)


def _has_other_floors(floor: Floor) -> bool:
    """A battlefield's depth says only what is met there."""
    return bool(floor.depth) and "battlefield" not in floor.laws


def _check_dungeon(effect: fx.ChangeFloor, use: Invocation, player: Player) -> None:
    if not _has_other_floors(use.floor):
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.ChangeFloor, Player, _check_dungeon)
def change_floor(effect: fx.ChangeFloor, use: Invocation, player: Player) -> bool:
    floor = use.floor
    # A trap door, which has no user, is a plain fall.
    if not _has_other_floors(floor) or (use.user and _holds_fast(use, player)):
        return False
    back = effect.either_way and "one_way" not in floor.laws and one_in(floor.rng, 2)
    floor.depart(player, ByFalling(-effect.floors if back else effect.floors))
    return True


def _check_recall(effect: fx.Recall, use: Invocation, player: Player) -> None:
    if not effect.forced and (reason := recall_refusal(player)):
        raise RefusedError(reason)


@handles(fx.Recall, Player, _check_recall)
def recall(effect: fx.Recall, use: Invocation, player: Player) -> bool:
    if effect.forced:
        if not use.floor.depth:
            return False
    elif reason := recall_refusal(player):
        player.tell(reason)
        return False
    elif _holds_fast(use, player):
        return False
    use.floor.depart(player, ByRecall())
    return True


def _check_winner(effect: fx.Retire, use: Invocation, player: Player) -> None:
    if player.standing != "winner":
        raise RefusedError(Reason.WINNERS_ONLY)


@handles(fx.Retire, Player, _check_winner)
def retire(effect: fx.Retire, use: Invocation, player: Player) -> bool:
    if player.standing != "winner":
        return False
    use.floor.depart(player, ByRetiring())
    return True


def _check_fallen(effect: fx.Reopen, use: Invocation, player: Player) -> None:
    if player.standing != "fallen" or effect.monster not in player.knowledge.slain:
        raise RefusedError(Reason.USELESS_HERE)


@handles(fx.Reopen, Player, _check_fallen)
def reopen(effect: fx.Reopen, use: Invocation, player: Player) -> bool:
    if player.standing != "fallen" or not player.knowledge.revive(effect.monster):
        return False
    player.tell(Fact.UNIQUE_RETURNS, text=use.floor.content.monsters[effect.monster].name)
    return True
