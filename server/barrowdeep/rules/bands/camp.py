"""What a band does at rest: handing things round, and making out what they are."""

from random import Random

from barrowdeep.content.dice import percent
from barrowdeep.rules.actions.carrying import releasable
from barrowdeep.rules.bands.band import Band, member_numbered, require_rest
from barrowdeep.rules.bands.companion import number_of
from barrowdeep.rules.bands.guild import within_reach
from barrowdeep.rules.characters.schooling import MOST, earned_level, talent
from barrowdeep.rules.commands import carried, how_many, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.identifying import identify, unknown_items
from barrowdeep.rules.player import Player
from barrowdeep_protocol.bands import Appraise, Hand, Translate


def _require_standing(band: Band) -> None:
    """Characters can be made without end, and each could leave its first purse on the roll."""
    leader = band.leader
    if earned_level(leader) == 1 and not band.claim_first_giving():
        raise RefusedError(Reason.UNPROVEN, leader.name)


@performs(Hand, timeless=True)
def hand(player: Player, command: Hand) -> float:
    band = require_rest(player)
    if player.is_spent:
        raise RefusedError(Reason.GHOST)
    giver, taker = (
        member_numbered(within_reach(band), it) for it in (command.giver, command.taker)
    )
    if giver is taker:
        raise RefusedError(Reason.NO_MEMBER)
    if command.gold > giver.gold:
        raise RefusedError(Reason.TOO_POOR)
    items = []
    if command.item is not None:
        item = releasable(giver, command.item)
        count = how_many(item, command.count)
        if item.artifact and not taker.band:
            raise RefusedError(Reason.NOT_HOARDED)
        if taker.pack.room_for(item) < count:
            raise RefusedError(Reason.PACK_FULL)
        items.append((item, count))
    if giver is band.leader:
        _require_standing(band)
    custody.exchange(custody.Lot(giver, items, command.gold), custody.Lot(taker, [], 0))
    if not (giver.band and taker.band):
        player.realm.note_roll(player.account_id)
    for item, count in items:
        player.tell(Fact.HANDED, item=item, amount=count, text=taker.name)
    if command.gold:
        player.tell(Fact.HANDED_GOLD, amount=command.gold, text=taker.name)
    return 0


@performs(Appraise)
def appraise(player: Player, command: Appraise) -> float:
    require_rest(player)
    item = carried(player, command.item)
    if item not in unknown_items(player):
        raise RefusedError(Reason.NOTHING_TO_IDENTIFY)
    # Each item is of one difficulty for each member, so that trying again is no use.
    difficulty = Random(f"{player.realm.seed}:{item.id}:{number_of(player)}").randrange(MOST)
    if talent(player, "identifying") > difficulty:
        player.tell(Fact.IDENTIFIED, item=identify(player, item, player.pack))
    else:
        player.tell(Fact.APPRAISAL_FAILED, item=item)
    return 1


@performs(Translate)
def translate(player: Player, command: Translate) -> float:
    band, rng = require_rest(player), player.floor.rng
    item = carried(player, command.item)
    if not item.runes:
        raise RefusedError(Reason.NO_RUNES)
    if percent(rng, talent(player, "runes")):
        # The same runes are on every scroll of a stack.
        player.tell(Fact.TRANSLATED, item=custody.alter(item, player.pack, runes=False))
        custody.restack(player.pack)
    elif percent(rng, band.continent.rune_loss_percent):
        player.tell(Fact.ITEM_DESTROYED, item=item, amount=1)
        custody.destroy(item, player.pack, 1)
    else:
        player.tell(Fact.TRANSLATION_FAILED, item=item)
    return 1
