"""Answering a player's questions, which change nothing and take no game time."""

from barrowdeep.accounts.names import RefusalError
from barrowdeep.net.keeper import Keeper
from barrowdeep.rules.player import Player
from barrowdeep.store.database import utc_now
from barrowdeep.store.forms.characters import greatest
from barrowdeep.store.forms.runs import leaderboards
from barrowdeep.store.history import read_chapters
from barrowdeep.view import lobby
from barrowdeep.view.bands.records import quest_page
from barrowdeep.view.pages.atlas import atlas, rankings
from barrowdeep.view.pages.item_page import item_page
from barrowdeep.view.pages.leaderboards import leaderboard_page
from barrowdeep.view.pages.lore import bestiary, in_view_page, monster_page
from barrowdeep.view.pages.remembrance import dump, ladder, review
from barrowdeep.view.pages.sheet import character_sheet
from barrowdeep.view.pages.stories import story, uniques_page
from barrowdeep.world.world import World
from barrowdeep_protocol.bands import AskAdventurer, AskQuest
from barrowdeep_protocol.common import Message
from barrowdeep_protocol.requests import (
    AskArtifacts,
    AskAtlas,
    AskBestiary,
    AskDump,
    AskInView,
    AskItem,
    AskMonster,
    AskRankings,
    AskSheet,
    AskUniques,
)

Question = (
    AskArtifacts
    | AskSheet
    | AskItem
    | AskInView
    | AskBestiary
    | AskMonster
    | AskAtlas
    | AskUniques
    | AskRankings
    | AskDump
    | AskAdventurer
    | AskQuest
)


def answer(world: World, player: Player, question: Question) -> Message | None:
    """None if the character cannot know."""
    in_hand = player.band.in_hand if player.band else player
    match question:
        case AskQuest():
            return quest_page(player)
        case AskAdventurer():
            return review(player, question.member)
        case AskArtifacts():
            return lobby.known_artifacts(world)
        case AskSheet():
            return character_sheet(in_hand)
        case AskItem():
            trade = world.trades.get(player)
            offered = trade.sides[trade.partner_of(player)].items if trade else []
            return item_page(in_hand, question.item, offered)
        case AskInView():
            return in_view_page(in_hand)
        case AskDump():
            return dump(player, player.pack.items)
        case AskBestiary():
            return bestiary(player)
        case AskMonster():
            return monster_page(player, question.kind)
        case AskAtlas():
            return atlas(world, player)
        case AskUniques():
            return uniques_page(player)
        case AskRankings():
            return rankings(world)


async def ladder_of(keeper: Keeper) -> Message:
    content = keeper.world.content
    return ladder(content, await keeper.database.run(greatest, content))


async def leaderboard_of(keeper: Keeper) -> Message:
    content, today = keeper.world.content, utc_now().date()
    return leaderboard_page(await keeper.database.run(leaderboards, content, today))


async def story_of(keeper: Keeper, artifact_id: str) -> Message:
    content = keeper.world.content
    record = keeper.world.artifacts.records.get(artifact_id)
    if not record or record.found_at is None:
        raise RefusalError("You know nothing of that.")
    if any(chapter.artifact_id == artifact_id for chapter in keeper.world.journal.chapters):
        # The story is read from the database, which has yet to hear the end of it.
        await keeper.saver.commit()
    chapters = await keeper.database.run(read_chapters, artifact_id)
    return story(content, content.artifacts[artifact_id], chapters)
