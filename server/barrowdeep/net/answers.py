"""Answering a player's questions, which change nothing and take no game time."""

from barrowdeep.rules.player import Player
from barrowdeep.view import lobby
from barrowdeep.view.item_page import item_page
from barrowdeep.view.lore import bestiary, monster_page
from barrowdeep.view.sheet import character_sheet
from barrowdeep.world.world import World
from barrowdeep_protocol.common import Message
from barrowdeep_protocol.requests import (
    AskArtifacts,
    AskBestiary,
    AskItem,
    AskMonster,
    AskSheet,
    AskWho,
)

Question = AskWho | AskArtifacts | AskSheet | AskItem | AskBestiary | AskMonster


def answer(world: World, player: Player, question: Question) -> Message | None:
    """None if the character cannot know."""
    match question:
        case AskWho():
            return lobby.who(world)
        case AskArtifacts():
            return lobby.known_artifacts(world)
        case AskSheet():
            return character_sheet(player)
        case AskItem():
            return item_page(player, question.item)
        case AskBestiary():
            return bestiary(player)
        case AskMonster():
            return monster_page(player, question.kind)
