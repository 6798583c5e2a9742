"""Who acts when: running a floor's clock, and each player's queue of commands."""

import logging
from collections.abc import Callable
from typing import Any

from barrowdeep.content.effects import ChangeFloor, Heal, Recall, Teleport
from barrowdeep.rules import (
    actions,  # noqa: F401 (they register their handlers)
    effects,  # noqa: F401 (they register their handlers)
)
from barrowdeep.rules.bands import camp, gambling, guild, orders  # noqa: F401 (so do these)
from barrowdeep.rules.bands.mind import think
from barrowdeep.rules.characters import upkeep
from barrowdeep.rules.combat.blows import melee
from barrowdeep.rules.commands import HANDLERS, TIMELESS
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters import mind, pursuit, spawning
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.timing.clock import TURN, Duty
from barrowdeep_protocol.commands import (
    Cast,
    Command,
    Drift,
    Explore,
    Fire,
    GoTo,
    Rest,
    Run,
    TakeStairs,
    Throw,
    Travel,
    Use,
    Wait,
    Walk,
)

log = logging.getLogger(__name__)

QUEUE_LIMIT = 4
_GHOSTLY = (Walk, Run, GoTo, Explore, TakeStairs, Travel, Drift, Wait)
_WORTH_TELLING = {
    Reason.OCCUPIED,
    Reason.BLOCKED,
    Reason.LOST,
    Reason.DOOR_STUCK,
    Reason.EXPLORED,
    Reason.NO_WAY,
    Reason.WAY_GUARDED,
    Reason.NO_AMMO,
    Reason.NO_MANA,
    Reason.NO_PASSAGE,
}


def run_floor(floor: Floor, time: float) -> None:
    """Does everything due by `time`, in the world's seconds."""
    next_alarm = floor.clock.next_alarm
    while floor.players and (alarm := next_alarm(time)):
        try:
            _DUTIES[alarm.duty](alarm.owner)
        except Exception:
            log.exception("%s failed on %s:%d", alarm.duty.name, floor.place.id, floor.depth)


def admit(floor: Floor, player: Player, cell: int, time: float) -> None:
    """Puts a player on a floor. An empty floor's clock has stood still."""
    clock = floor.clock
    if not floor.players:
        clock.resume(time)
        spawning.expect_wanderers(floor)
        pursuit.expect_pursuer(floor)
    floor.add_player(player, cell)
    player.ready_at = clock.now
    player.calm_from, player.helped_at = 0, None
    player.senses_danger = False
    player.tolls_felt.clear()
    player.flashes.clear()
    player.start_recovering()
    beat = upkeep.CONSUME_TURNS * player.period
    # On a floor that has waited, it goes on from where it was.
    clock.set(
        player.consume_alarm, clock.now + beat - clock.now % beat * ("turn_based" in floor.laws)
    )
    if player.run:
        player.run.before_floor = player.run.turns - clock.now // TURN
    if player.band:
        player.band.arrive()


def submit(player: Player, command: Command) -> None:
    """Runs a command now if the character is ready, or queues it. Run the floor first."""
    player.last_seq = command.seq
    player.notify()
    if player.band:
        player = orders.doer_of(player.band, command)
    if type(command) in TIMELESS:
        _perform(player, command)
        return
    player.foe = None
    player.stop()
    if turn_based := "turn_based" in player.floor.laws:
        finish_turn(player)
        if not player.present:
            return
    if (
        not player.queue
        and player.floor.clock.now >= player.ready_at
        and "paralysed" not in player.traits
    ):
        player.act_alarm.cancel()
        _perform(player, command)
    else:
        _enqueue(player, command)
    if turn_based and not player.routine:
        finish_turn(player)
    _book_next(player)


def finish_turn(player: Player) -> None:
    """Gives everyone else, at once, the moves that the player's last one has earned them."""
    if player.present:
        player.act_alarm.cancel()
        run_floor(player.floor, player.floor.clock.skip_to(player.ready_at))


def _enqueue(player: Player, command: Command) -> None:
    queue = player.queue
    place = len(queue)
    if queue and _is_urgent(player, command):
        place = next((i for i, queued in enumerate(queue) if _gives_way(player, queued)), place)
    if place and _without_seq(queue[place - 1]) == _without_seq(command):
        # A held key.
        queue[place - 1] = command
    elif place < QUEUE_LIMIT:
        queue.insert(place, command)
        del queue[QUEUE_LIMIT:]
    else:
        player.tell(Reason.QUEUE_FULL)


def _gives_way(player: Player, command: Command) -> bool:
    return isinstance(command, Walk | Run | GoTo | Explore | Fire | Throw) or (
        isinstance(command, Cast | Use) and not _is_urgent(player, command)
    )


def _without_seq(command: Command) -> tuple[object, ...]:
    return type(command), *(
        getattr(command, name) for name in command.__struct_fields__ if name != "seq"
    )


def _is_urgent(player: Player, command: Command) -> bool:
    """Whether it is known to heal or to carry the player away."""
    chain: tuple[object, ...] = ()
    if isinstance(command, Use):
        item = player.pack.find(command.item)
        chain = item.effects if item and player.knowledge.knows_kind(item) else ()
    elif isinstance(command, Cast) and (spell := player.floor.content.spells.get(command.spell)):
        chain = spell.effects
    return any(isinstance(effect, Heal | Teleport | ChangeFloor | Recall) for effect in chain)


def _book_next(player: Player) -> None:
    if player.present and (player.queue or player.routine or player.foe):
        clock = player.floor.clock
        clock.set(player.act_alarm, max(clock.now, player.ready_at))


def _act(player: Player) -> None:
    floor = player.floor
    if player.band and floor.depth and player is not player.band.in_hand:
        think(player.band, player)
        return
    if "paralysed" in player.traits:
        player.ready_at = floor.clock.now + player.period
    elif player.queue:
        # Not idle, so the next turn is not to be spent striking back.
        player.foe = None
        _perform(player, player.queue.pop(0))
    elif routine := player.routine:
        threats = [] if routine.quarry else player.sight.threats()
        if new := next((it for it in threats if it not in routine.known_threats), None):
            player.tell(Fact.DISTURBED, new)
            player.stop()
        else:
            _perform(player, routine.command)
    else:
        _strike_back(player)
    _book_next(player)


def _strike_back(player: Player) -> None:
    foe, player.foe = player.foe, None
    if player.floor.pace == "patient":
        # Each blow would move the floor on, and the fight would be over unwatched.
        return
    if not isinstance(foe, Monster) or not foe.present or "afraid" in player.traits:
        return
    if player.floor.grid.distance(player.cell, foe.cell) == 1:
        player.ready_at = player.floor.clock.now + player.period
        melee(player, foe)
        player.touch()
        player.foe = foe if foe.present else None


def _is_open_to_ghost(ghost: Player, command: Command) -> bool:
    for_its_band = isinstance(command, Rest) and not ghost.is_spent
    return for_its_band or type(command) in TIMELESS or isinstance(command, _GHOSTLY)


def _perform(player: Player, command: Command) -> None:
    clock, routine = player.floor.clock, player.routine
    period = player.period
    try:
        # Before the deed, or the step that breaks an enemy's line of sight would be a calm one.
        if player.sight.in_line and player.sight.threats():
            player.lose_calm()
        if player.ghost and not _is_open_to_ghost(player, command):
            raise RefusedError(Reason.GHOST)
        turns = HANDLERS[type(command)](player, command)
    except RefusedError as refusal:
        # A routine that runs out of work just ends.
        if not routine or routine.command is not command or refusal.reason in _WORTH_TELLING:
            player.tell(refusal.reason, text=refusal.text)
        player.stop()
    except Exception:
        log.exception("%s failed for character %d", type(command).__name__, player.id)
        player.tell(Fact.MISHAP)
        player.stop()
    else:
        player.realm.actions += 1
        if turns:
            player.ready_at = clock.now + max(1, int(turns * period))
            if player.run:
                # Whole turns only, so that the hero and the floor never fall out of step.
                player.ready_at = max(player.ready_at, clock.now + period)
                player.run.count_to(player.ready_at)
        if player.band:
            player.band.rouse()
    player.touch()


_DUTIES: dict[Duty, Callable[[Any], None]] = {
    Duty.THINK: mind.think,
    Duty.ACT: _act,
    Duty.RECOVER: upkeep.recover,
    Duty.CONSUME: upkeep.consume,
    Duty.WANDER: spawning.wander,
    Duty.PURSUE: pursuit.draw_nearer,
}
