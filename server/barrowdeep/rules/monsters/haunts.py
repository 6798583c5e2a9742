"""Monsters that only some may face, and that grow with the number who do."""

from barrowdeep.content.monsters import Haunt
from barrowdeep.rules.combat.harm import banish
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player


def may_face(player: Player, haunt: Haunt) -> bool:
    return haunt.after in player.knowledge.slain and player.standing != "winner"


def _living(floor: Floor) -> list[Player]:
    return [player for player in floor.players if not player.ghost]


def turns_away(floor: Floor, newcomer: Player) -> Monster | None:
    """The monster that keeps a newcomer off the floor. One with nobody to face leaves instead."""
    for monster in list(floor.monsters):
        if (haunt := monster.kind.haunt) and not may_face(newcomer, haunt):
            if newcomer.ghost or any(may_face(player, haunt) for player in _living(floor)):
                return monster
            banish(monster)
            newcomer.tell(Fact.HAUNT_LEAVES)
    return None


def match_company(floor: Floor) -> None:
    """Call when a player has come or gone. Wounds keep their share, so leaving undoes no more."""
    for monster in floor.monsters:
        if haunt := monster.kind.haunt:
            company, before = max(1, len(_living(floor))), monster.max_hp
            monster.max_hp += (company - monster.company) * haunt.hp_per_player
            monster.hp = monster.hp * monster.max_hp // before
            monster.company = company
            monster.refresh()
