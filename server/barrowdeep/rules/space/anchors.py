"""What stops teleporting and recall."""

from barrowdeep.content.places import Dungeon
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.events import Reason
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player


def in_anchor_field(floor: Floor, cell: int) -> bool:
    return any(
        "anchor_field" in player.traits
        and floor.grid.distance(player.cell, cell) <= floor.tuning.anchor_radius
        for player in floor.players
    )


def is_anchored(actor: Actor) -> bool:
    floor = actor.floor
    return (
        "anchored" in actor.traits
        or "martyr" in actor.traits
        or ("vaults_anchor" in floor.laws and actor.cell in floor.enclosed)
        or in_anchor_field(floor, actor.cell)
    )


def recall_dungeon(player: Player) -> Dungeon | None:
    """From the surface: the dungeon whose entrance is underfoot, or else the last one visited."""
    floor, visited = player.floor, player.knowledge.deepest
    here = floor.entrance_at(player.cell)
    for dungeon_id in [here] if here in visited else reversed(visited):
        dungeon = floor.content.dungeons[dungeon_id or ""]
        barred = dungeon.laws & {"no_recall", "no_recall_in", "recall_from_last"}
        if dungeon.land == floor.place.land and not barred:
            return dungeon
    return None


def recall_refusal(player: Player) -> Reason | None:
    """Why the place itself allows no recall, if it does not."""
    floor = player.floor
    if not isinstance(floor.place, Dungeon):
        return None if recall_dungeon(player) else Reason.USELESS_HERE
    too_soon = "recall_from_last" in floor.laws and floor.depth < floor.place.last_depth
    if ("no_recall" in floor.laws or too_soon) and "recall_allowed" not in floor.laws:
        return Reason.FORBIDDEN
    return None
