"""Walking, and what a step brings."""

from barrowdeep.content.dice import one_in
from barrowdeep.grid.grid import SOLID
from barrowdeep.rules.actions.carrying import collect_gold, is_free_to, picks_up_unasked, take_from
from barrowdeep.rules.actions.furniture import open_door, search_around, spring
from barrowdeep.rules.actions.journeys import note_surroundings
from barrowdeep.rules.bands.wilds import note_step
from barrowdeep.rules.characters.revival import revive
from barrowdeep.rules.combat.blows import melee
from barrowdeep.rules.commands import beside, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.monsters.monster import is_enemy
from barrowdeep.rules.player import Player
from barrowdeep_protocol.commands import Walk


@performs(Walk)
def walk(player: Player, command: Walk) -> float:
    return step_to(player, beside(player, command.direction))


def step_to(player: Player, cell: int) -> float:
    floor = player.floor
    grid = floor.grid
    stumbles = "confused" in player.traits and one_in(floor.rng, 2)
    if stumbles:
        cell = player.cell + floor.rng.choice(grid.neighbours)
    other = floor.actors.get(cell)
    if other and is_enemy(other):
        if player.ghost:
            raise RefusedError(Reason.OCCUPIED)
        melee(player, other)
        return 1
    if grid.flags[cell] & SOLID and not _gets_through(player, cell):
        # What the blind bump into, they know is there.
        player.sight.learn([cell])
        terrain = floor.terrain_at(cell)
        if terrain.opens_to:
            return open_door(player, cell)
        if stumbles:
            return 1
        if terrain.passage:
            raise RefusedError(Reason.NO_PASSAGE, terrain.passage.hint)
        raise RefusedError(Reason.BLOCKED, terrain.name)
    if isinstance(other, Player):
        if not _may_swap(player, other):
            raise RefusedError(Reason.OCCUPIED)
        other.disturb()
    if other:
        floor.show(Fact.SWAPPED, player, other)
    if "vaults_anchor" in floor.laws and (cell in floor.enclosed) != (
        player.cell in floor.enclosed
    ):
        player.tell(Fact.VAULT_ENTERED if cell in floor.enclosed else Fact.VAULT_LEFT)
    if player.band and player is player.band.head:
        player.band.face(cell)
    floor.move(player, cell)
    turns = _step_turns(player)
    _arrive(player, cell)
    return turns


def _may_swap(player: Player, other: Player) -> bool:
    floor = player.floor
    if other.ghost:
        return True
    if player.ghost and "peaceful" not in floor.laws:
        # At no risk to itself, it could drag the living about in a fight.
        return False
    return not (floor.terrain_at(player.cell).effects or floor.grid.flags[player.cell] & SOLID)


def _gets_through(player: Player, cell: int) -> bool:
    floor = player.floor
    if (real := floor.hidden.get(cell)) and real.illusion:
        floor.set_terrain([cell], real.id)
        player.tell(Fact.ILLUSION)
        return True
    terrain = floor.terrain_at(cell)
    if "passes_walls" in player.traits and (terrain.hardness or terrain.opens_to):
        return True
    if terrain.passage and player.band:
        return terrain is floor.terrain_at(player.cell) or player.band.opens(terrain.passage)
    # Whoever loses the power halfway may go on.
    halfway = terrain is floor.terrain_at(player.cell)
    return terrain.crossed_with is not None and (halfway or terrain.crossed_with in player.traits)


def _step_turns(player: Player) -> float:
    floor = player.floor
    if player.band.in_battle if player.band else player.sight.in_line and player.sight.threats():
        player.lose_calm()
    turns = 1 if floor.clock.now < player.calm_from else floor.calm_step
    return turns if "levitation" in player.traits else turns * floor.terrain_at(player.cell).slows


def _arrive(player: Player, cell: int) -> None:
    floor = player.floor
    if not floor.depth:
        note_surroundings(player)
        if player.band:
            note_step(player.band)
            if not player.present:
                return
    if player.ghost:
        if not floor.terrain_at(cell).revives:
            return
        if player.band and not player.is_spent:
            # As a scroll would, or a band could not go in to buy one without paying twice.
            player.band.raise_up(player)
        else:
            revive(player, floor.tuning.death_exp_percent)
        return
    if pile := floor.piles.get(cell):
        collect_gold(player, pile)
        if pile.items and picks_up_unasked(player, pile):
            take_from(pile, player, [item for item in pile.items if is_free_to(player, item)])
        if pile.items:
            player.tell(Fact.UNDERFOOT, item=pile.items[-1], amount=len(pile.items) - 1)
    terrain = floor.hidden.get(cell) or floor.terrain_at(cell)
    if terrain.effects and "levitation" not in player.traits:
        if cell in floor.hidden:
            floor.set_terrain([cell], terrain.id)
            # Only where time waits is there leisure for a warning that must be acknowledged.
            if "turn_based" in floor.laws:
                player.tell(Fact.CLICK)
        spring(player, terrain)
        if not player.present or player.ghost:
            return
    if player.searching or one_in(floor.rng, player.figures.search_interval):
        search_around(player)
    if floor.is_near_hidden_trap(player.cell) != player.senses_danger:
        player.senses_danger = not player.senses_danger
        if player.senses_danger:
            player.tell(Fact.DANGER_SENSED)
            player.stop_walking()
