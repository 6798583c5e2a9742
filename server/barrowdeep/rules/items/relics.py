"""Who may find, hold and wear a true artifact, and how one is unmade."""

from collections.abc import Sequence

from barrowdeep.content.items import Artifact
from barrowdeep.content.vocabulary import MAIN_LAND
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player


def may_take(player: Player, artifact: Artifact | None) -> bool:
    """Winners, fallen ones too, leave the ordinary artifacts to everyone else."""
    if not artifact or artifact.land != MAIN_LAND:
        return True
    return artifact.winners_only or player.leader.standing == "none"


def may_be_found(finders: Sequence[Player], artifact: Artifact) -> bool:
    return not finders or any(
        may_take(player, artifact) and artifact.barred_by not in player.knowledge.slain
        for player in finders
    )


def lost_on_landing(player: Player, item: Item, cell: int) -> bool:
    """Destroys an artifact that does not survive leaving the player's hand for this square."""
    if not (artifact := item.artifact):
        return False
    floor, doom = player.floor, artifact.unmade
    if doom and floor.theme.id == doom.dungeon and floor.terrain_at(cell).id in doom.terrain:
        custody.destroy(item, player.pack)
        floor.realm.artifact_unmade(artifact, player)
        return True
    if not may_take(player, artifact):
        custody.destroy(item, player.pack)
        player.tell(Fact.ARTIFACT_LOST, text=artifact.name)
        return True
    return False
