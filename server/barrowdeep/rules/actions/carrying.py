"""Picking up, dropping, wearing and labelling."""

from barrowdeep.rules.bands.band import require_rest
from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.commands import carried, how_many, performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items import custody, loot
from barrowdeep.rules.items.containers import Pile
from barrowdeep.rules.items.gear import require_fit, slot_for
from barrowdeep.rules.items.identifying import identify, learn_by_use
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.items.relics import lost_on_landing, may_take
from barrowdeep.rules.items.shops import is_on_offer
from barrowdeep.rules.monsters.mirror import keep_up_with
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByDeath
from barrowdeep.rules.space.squares import pile_near
from barrowdeep_protocol.commands import Drop, Inscribe, PickUp, TakeOff, Wear
from barrowdeep_protocol.text import printable


def collect_gold(player: Player, pile: Pile) -> None:
    for coins in pile.items:
        if coins.category.money and is_on_offer(coins, player):
            custody.bank(coins, pile, player)
            if coins.kind.is_counted:
                player.tell(Fact.TREASURE_FOUND, item=coins)
            else:
                player.tell(Fact.GOLD_FOUND, amount=coins.count)
            if "exp_from_treasure" in player.floor.laws:
                set_exp(player, player.exp + coins.count)


@performs(PickUp)
def pick_up(player: Player, command: PickUp) -> float:
    pile = player.floor.pile_at(player.cell)
    wanted = [item for item in reversed(pile.items) if command.item in (None, item.id)]
    if not wanted:
        raise RefusedError(Reason.NOTHING_HERE if pile.items else Reason.BARE_GROUND)
    if not (wanted := [item for item in wanted if may_take(player, item.artifact)]):
        raise RefusedError(Reason.LEFT_TO_OTHERS)
    if not (wanted := [item for item in wanted if is_on_offer(item, player)]):
        raise RefusedError(Reason.OTHER_ECONOMY)
    before = pile.items
    collect_gold(player, pile)
    take_from(pile, player, wanted)
    return 0 if pile.items is before else 0.5


def picks_up_unasked(player: Player, pile: Pile) -> bool:
    """Never what the player has put down."""
    return "auto_pickup" in player.floor.laws and player.id not in pile.left_by


def is_free_to(player: Player, item: Item) -> bool:
    return may_take(player, item.artifact) and is_on_offer(item, player)


def take_from(pile: Pile, player: Player, wanted: list[Item]) -> None:
    """As much as fits."""
    prize = player.floor.prize
    for item in wanted:
        if item in pile.items and (count := player.pack.room_for(item)):
            # An artifact cannot be mistaken once it is in the hand.
            held = custody.move(
                item, pile, player.pack, count, identified=item.identified or bool(item.artifact)
            )
            if item.artifact:
                identify(player, held, player.pack)
            player.tell(Fact.PICKED_UP, item=held, amount=count)
            if prize and item.kind.id == prize.item:
                player.tell(Fact.PRIZE_TAKEN)
    if any(pile.find(item.id) for item in wanted):
        player.tell(Reason.PACK_FULL)


def releasable(player: Player, item_id: int | None) -> Item:
    item = carried(player, item_id)
    if item.worn and item.cursed:
        raise RefusedError(Reason.STUCK_ON)
    return item


@performs(Drop)
def drop(player: Player, command: Drop) -> float:
    floor, item = player.floor, releasable(player, command.item)
    count = how_many(item, command.count)
    if lost_on_landing(player, item, player.cell):
        return 0.5
    loot.set_down(item, player.pack, pile_near(floor, player.cell), player.id, count)
    player.tell(Fact.DROPPED, item=item, amount=count)
    if not floor.depth:
        player.tell(Fact.LITTERED, amount=round(floor.tuning.litter_seconds / 60))
    return 0.5


@performs(Wear)
def wear(player: Player, command: Wear) -> float:
    """Wearing a thing is the surest way to learn what it is, curse and all."""
    pack, item = player.pack, carried(player, command.item)
    if item.worn:
        raise RefusedError(Reason.WORN)
    if not (slot := slot_for(player, item)) or item.count > 1:
        raise RefusedError(Reason.CANNOT_WEAR)
    if former := pack.worn_in(slot):
        releasable(player, former.id)
    require_fit(player, item)
    if player.band:
        require_rest(player)
    if item.artifact and item.artifact.winners_only and player.standing == "none":
        if not item.artifact.slays_pretenders:
            raise RefusedError(Reason.WINNERS_ONLY)
        player.tell(Fact.UNWORTHY, item=item)
        player.floor.depart(player, ByDeath(item.kind))
        return 1
    learn_by_use(player, item)
    item = custody.wear(item, pack, slot)
    keep_up_with(player)
    player.tell(Fact.WORN, item=item)
    if item.cursed:
        player.tell(Fact.WORN_CURSE)
    return 1


@performs(TakeOff)
def take_off(player: Player, command: TakeOff) -> float:
    item = releasable(player, command.item)
    if not item.worn:
        raise RefusedError(Reason.NOT_WORN)
    if player.band:
        require_rest(player)
    if not player.pack.free_slots():
        raise RefusedError(Reason.PACK_FULL)
    player.tell(Fact.TAKEN_OFF, item=custody.alter(item, player.pack, worn=None))
    return 1


@performs(Inscribe, timeless=True)
def inscribe(player: Player, command: Inscribe) -> float:
    custody.alter(
        carried(player, command.item), player.pack, inscription=printable(command.text).strip()
    )
    custody.restack(player.pack)
    return 0
