"""From ghost to living."""

from barrowdeep.rules.characters.creation import give_kit
from barrowdeep.rules.characters.experience import forfeit_exp
from barrowdeep.rules.events import Fact
from barrowdeep.rules.monsters.haunts import match_company
from barrowdeep.rules.player import STARTING_FOOD, Player
from barrowdeep.rules.space.squares import standing_room


def restore_health(player: Player) -> None:
    player.food = max(player.food, STARTING_FOOD)
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana


def revive(ghost: Player, exp_percent: int) -> None:
    floor = ghost.floor
    ghost.ghost = False
    ghost.tell(Fact.REVIVED, amount=exp_percent)
    forfeit_exp(ghost, exp_percent)
    if not ghost.pack.items and "peaceful" in floor.laws:
        in_full = ghost.realm.claim_outfit(ghost.account_id)
        give_kit(ghost, floor.rng, in_full)
        ghost.tell(Fact.GIVEN_KIT if in_full else Fact.GIVEN_BARE_KIT)
    restore_health(ghost)
    floor.looks_changed(ghost)
    if not floor.terrain_at(ghost.cell).passable and (cell := standing_room(floor, ghost.cell)):
        floor.move(ghost, cell)
    if ghost.band:
        ghost.band.hand_back()
        if any(companion.dead for companion in ghost.band.companions):
            ghost.tell(Fact.STILL_DEAD)
    match_company(floor)
    ghost.realm.note_milestone(ghost)
