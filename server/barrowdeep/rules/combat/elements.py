"""Fire, cold and the rest: who resists them, and what they ruin."""

from barrowdeep.content.dice import percent, roll
from barrowdeep.content.vocabulary import Element
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.containers import Pile
from barrowdeep.rules.items.gear import worn_armour
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Cause
from barrowdeep.rules.statuses import afflict

_ONLY_THE_VULNERABLE = ("light", "stone_to_mud")
_PACK_LOSS_PERCENT = 3
_PACK_LOSS_FROM_DAMAGE = 10


def strike(
    victim: Actor, amount: int, element: Element | None, by: Actor | None, cause: Cause
) -> bool:
    """Damage of an element, or plain damage. Says whether the victim could feel it."""
    if element is None:
        hurt(victim, amount, by, cause)
    elif isinstance(victim, Monster):
        return _strike_monster(victim, amount, element, by, cause)
    elif element in _ONLY_THE_VULNERABLE:
        return False
    elif isinstance(victim, Player) and "invulnerable" not in victim.traits:
        _strike_player(victim, amount, element, by, cause)
    return True


def _strike_monster(
    monster: Monster, amount: int, element: Element, by: Actor | None, cause: Cause
) -> bool:
    floor, kind = monster.floor, monster.kind
    if element in kind.vulnerable:
        floor.reveal_nature(monster, f"vulnerable:{element}")
        floor.show(Fact.SUFFERS, monster)
        amount *= 1 if element in _ONLY_THE_VULNERABLE else 2
    elif element in _ONLY_THE_VULNERABLE:
        return False
    elif element in kind.resists:
        floor.reveal_nature(monster, f"resists:{element}")
        floor.show(Fact.RESISTS, monster)
        amount //= 4
    hurt(monster, amount, by, cause)
    return True


def _strike_player(
    player: Player, amount: int, element: Element, by: Actor | None, cause: Cause
) -> None:
    floor, figures = player.floor, player.figures
    if element in figures.immune:
        return
    kind = floor.content.element(element)
    layers = (element in figures.resists) + (element in figures.timed_resists)
    taken, out_of = (part**layers for part in kind.resisted)
    if element == "acid" and _corrode(player):
        out_of += taken
    amount = amount * taken // out_of
    if not layers and amount >= _PACK_LOSS_FROM_DAMAGE:
        for item in player.pack.items:
            if (
                not item.worn
                and _perishes(item, element)
                and percent(floor.rng, _PACK_LOSS_PERCENT)
            ):
                player.tell(Fact.ITEM_DESTROYED, item=item, amount=1)
                custody.destroy(item, player.pack, 1)
    hurt(player, amount, by, cause)
    if not layers:
        apply_effects(
            kind.effects,
            Invocation(floor, by, cause, by.level if by else max(1, floor.depth)),
            player,
        )
    if element == "poison" and player.present:
        afflict(player, floor.tuning.roles.poison, 12 + roll(floor.rng, amount))


def _is_acid_proof(item: Item) -> bool:
    proofed = any("acid" in powers.resists for powers in item.powers)
    return bool(item.is_artifact or proofed or "acid_proof" in item.traits)


def _corrode(player: Player) -> bool:
    """Says whether there was armour to take the acid."""
    pieces = [
        item
        for item in worn_armour(player)
        if _is_acid_proof(item) or item.kind.ac + item.bonus.get("ac", 0) > 0
    ]
    if pieces and not _is_acid_proof(piece := player.floor.rng.choice(pieces)):
        player.tell(Fact.CORRODED, item=piece)
        custody.alter(piece, player.pack, bonus=piece.with_bonus("ac", -1))
    return bool(pieces)


def _perishes(item: Item, element: Element) -> bool:
    if item.is_artifact or (element == "acid" and _is_acid_proof(item)):
        return False
    return element in item.category.destroyed_by


def is_spared(floor: Floor, pile: Pile, by: Actor | None) -> bool:
    """Whether a player's magic must leave a pile alone: it is, or may be, another player's."""
    if not isinstance(by, Player):
        return False
    standing = floor.actors.get(pile.cell)
    return bool(pile.left_by - {by.id}) or (isinstance(standing, Player) and standing is not by)


def scour(floor: Floor, cell: int, element: Element | None, by: Actor | None) -> None:
    pile = floor.piles.get(cell)
    if pile and element and not is_spared(floor, pile, by):
        for item in pile.items:
            if _perishes(item, element):
                custody.destroy(item, pile)
