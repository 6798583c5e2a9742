"""Doing good to another player."""

from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.rules.characters.revival import revive
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, handles
from barrowdeep.rules.player import Player

_REACH = 8
_HARMLESS = (fx.Heal, fx.Cure, fx.RestoreStats, fx.RestoreExp)
# Good for whoever chooses them, but each takes away an escape or a cure.
_TWO_EDGED = frozenset(("anchored", "anchor_field", "martyr", "spent"))


def is_shareable(content: Content, effects: fx.Effects) -> bool:
    """Only what nobody could mind getting."""

    def is_welcome(effect: fx.Effect) -> bool:
        if isinstance(effect, fx.Afflict):
            status = content.statuses[effect.status]
            return status.good and not status.on_end and _TWO_EDGED.isdisjoint(status.powers.traits)
        return isinstance(effect, _HARMLESS)

    return bool(effects) and all(map(is_welcome, effects))


def beneficiary(
    player: Player, name: str | None, effects: fx.Effects, known: bool = True
) -> Player:
    """The ally named, or else the player."""
    if name is None:
        return player
    floor = player.floor
    if not (known and is_shareable(floor.content, effects)):
        raise RefusedError(Reason.NOT_SHAREABLE)
    for member in player.band.living() if player.band else ():
        near = floor.grid.distance(player.cell, member.cell) <= _REACH
        if member.name.lower() == name.lower() and member.present and near:
            return member
    for other in floor.players:
        near = (
            other in player.sight.in_line and floor.grid.distance(player.cell, other.cell) <= _REACH
        )
        if (
            other.public_name.lower() == name.lower()
            and near
            and player.sight.sees(other)
            and not other.ghost
        ):
            if other.mode.economy != player.mode.economy:
                raise RefusedError(Reason.OTHER_ECONOMY)
            return other
    raise RefusedError(Reason.NOT_NEAR)


def note_aid(player: Player, ally: Player, did_good: bool) -> None:
    if ally is not player and did_good:
        player.leader.helped_at = player.floor.clock.now
        player.floor.show(Fact.AIDED, player, ally)


def _may_be_raised(ghost: Player, by: Player) -> bool:
    """Not deeper than it has been alive, or drifting would be a safe way down."""
    floor = ghost.floor
    return (
        ghost.cell not in floor.enclosed
        and floor.depth <= ghost.knowledge.deepest.get(floor.place.id, 0)
        and by.name not in ghost.ignoring
    )


def _ghost_beside(player: Player) -> Player | None:
    floor = player.floor
    ghosts = (other for other in floor.players if other.ghost and _may_be_raised(other, player))
    return next(
        (other for other in ghosts if floor.grid.distance(player.cell, other.cell) == 1), None
    )


def _check_ghost(effect: fx.Resurrect, use: Invocation, player: Player) -> None:
    if not _ghost_beside(player):
        raise RefusedError(Reason.NO_GHOST)


@handles(fx.Resurrect, Player, _check_ghost)
def resurrect(effect: fx.Resurrect, use: Invocation, player: Player) -> bool:
    if ghost := _ghost_beside(player):
        note_aid(player, ghost, True)
        revive(ghost, effect.exp_percent)
    return ghost is not None
