"""Items as one character knows them."""

from functools import cache, lru_cache
from random import Random

from barrowdeep.content.catalogue import Content
from barrowdeep.content.effects import Effects, Heal, Teleport
from barrowdeep.content.grammar import counted, numbered
from barrowdeep.content.items import ItemKind
from barrowdeep.rules.actions.magic import need_of_item
from barrowdeep.rules.effects.aid import is_shareable
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Deck
from barrowdeep.rules.space.memory import Glimpse
from barrowdeep.view.words.power_words import bonuses_in_brief
from barrowdeep_protocol.common import Colour
from barrowdeep_protocol.frames import ItemView, PileView

_UNKNOWN_LAST = 999
_ALL_HEALTH = 9999
# Or a seller could close the braces, and go on as if with the item's own figures.
_NO_BRACES = str.maketrans("{}", "()")


@lru_cache(maxsize=16384)
def _flavours(deck: Deck, category_id: str, seed: int) -> dict[str, str]:
    kinds, flavours = deck
    dealt = Random(f"{seed}:{category_id}").sample(flavours, len(kinds))
    return dict(zip(kinds, dealt, strict=True))


@cache
def _orders(content: Content) -> dict[str, tuple[int, int]]:
    """Each kind's place in a list: its category's, and its own within that."""
    categories = list(content.categories)
    by_cost = sorted(content.items.values(), key=lambda kind: kind.cost)
    return {
        kind.id: (1000 * categories.index(kind.category), rank * _UNKNOWN_LAST // len(by_cost))
        for rank, kind in enumerate(by_cost)
    }


@cache
def _ammunition(content: Content) -> set[str]:
    return {kind.launcher.ammo for kind in content.items.values() if kind.launcher}


def _looks(
    player: Player, kind: ItemKind, count: int, aware: bool, examined: bool = False
) -> tuple[str, Colour]:
    content = player.realm.content
    category = content.categories[kind.category]
    if category.money:
        worth = f"{counted(kind.name, 1)} worth {count}" if kind.is_counted else f"{count} gold"
        return worth, kind.colour
    if not category.flavours:
        return counted(kind.name, count), kind.colour
    if category.veiled and not examined:
        return counted(category.name, count), "white"
    deck = player.realm.decks[category.id]
    flavour = _flavours(deck, category.id, player.knowledge.flavour_seed)[kind.id]
    return counted(kind.name if aware else f"{flavour} {category.name}", count), category.flavours[
        flavour
    ]


def pile_view(player: Player, cell: int, glimpse: Glimpse) -> PileView:
    kind = glimpse.kind
    name, colour = _looks(player, kind, glimpse.amount, kind.id in player.knowledge.kinds)
    return PileView(
        cell, name, player.realm.content.categories[kind.category].glyph, colour, glimpse.more
    )


def short_name(player: Player, item: Item, count: int = 0, labelled: bool = False) -> str:
    """`labelled` is for shop wares, which say what they are."""
    aware = labelled or player.knowledge.knows_kind(item)
    name, _ = _looks(player, item.kind, count or item.count, aware, item.identified)
    if not (aware and item.identified):
        return name
    if item.randart:
        return f"the {name.partition(' ')[2]} '{item.randart.name}'"
    return item.artifact.name if item.artifact else f"{name} {item.ego.name}" if item.ego else name


def own_name(player: Player, item: Item) -> str:
    """As in "your Dagger". An artifact keeps its own name."""
    name = short_name(player, item, 1)
    return name if item.artifact and item.identified else f"your {name.partition(' ')[2]}"


def full_name(player: Player, item: Item, count: int = 0, labelled: bool = False) -> str:
    kind, category = item.kind, item.category
    aware = labelled or player.knowledge.knows_kind(item)
    known = aware and item.identified
    bonus = item.bonus if known else {}
    parts = [short_name(player, item, count, labelled)]
    if aware and kind.launcher:
        parts.append(f"(x{kind.launcher.times})")
    elif aware and "to_dam" in category.enchants and (dice := item.dice if known else kind.dice):
        parts.append(f"({dice})")
    if bonus.get("to_hit") or bonus.get("to_dam") or (known and "to_hit" in category.enchants):
        parts.append(f"({bonus.get('to_hit', 0):+},{bonus.get('to_dam', 0):+})")
    if "ac" in category.enchants:
        parts.append(f"[{kind.ac},{bonus.get('ac', 0):+}]" if known else f"[{kind.ac}]")
    elif bonus.get("ac"):
        parts.append(f"[{bonus['ac']:+}]")
    if known and kind.charges:
        parts.append(f"({numbered('charge~', item.charges)})")
    if item.cooldown or (aware and kind.recharge and not category.slot):
        parts.append(
            f"({100 - 100 * item.cooldown // max(item.cooldown, item.recharge_turns)}%)"
            if aware
            else "(recharging)"
        )
    if kind.fuel:
        parts.append(f"({item.fuel} turns)")
    notes = [
        "tried"
        * (
            not aware
            and kind.id in player.knowledge.tried
            and (item.identified or not category.veiled)
        ),
        "unknown" * (aware and not item.identified),
        "cursed" * (known and item.cursed),
        "untranslated" * item.runes,
        "locked" * (known and item.lock > 0),
        "trapped" * (known and item.trap is not None),
        item.inscription.translate(_NO_BRACES),
    ]
    if any(notes):
        parts.append(f"{{{', '.join(filter(None, notes))}}}")
    # Last, so that a narrow list cuts these and not a curse.
    # That a light gives light goes without saying.
    said = ("to_hit", "to_dam", "ac", *["light"] * (category.slot == "light"))
    if others := {name: amount for name, amount in bonus.items() if amount and name not in said}:
        parts.append(f"<{bonuses_in_brief(others)}>")
    return " ".join(parts)


def healing_of(effects: Effects, player: Player) -> int:
    heals = (effect.amount for effect in effects if isinstance(effect, Heal))
    return sum(round(amount.mean(player.level)) if amount else _ALL_HEALTH for amount in heals)


def escape_of(effects: Effects, player: Player) -> int:
    ranges = (effect.range for effect in effects if isinstance(effect, Teleport))
    return max((round(reach.mean(player.level)) for reach in ranges), default=0)


def item_view(player: Player, item: Item, labelled: bool = False) -> ItemView:
    content, kind, category = player.realm.content, item.kind, item.category
    aware = labelled or player.knowledge.knows_kind(item)
    apparent = item.as_it_seems()
    effects = apparent.effects if aware and (item.worn or not category.slot) else ()
    category_order, own_order = _orders(content)[kind.id]
    return ItemView(
        id=item.id,
        name=full_name(player, item, labelled=labelled),
        glyph=category.glyph,
        colour=_looks(player, kind, 1, aware, item.identified)[1],
        category=category.id,
        order=category_order + (own_order if aware else _UNKNOWN_LAST),
        count=item.count,
        weight=item.weight,
        kind=kind.id if aware else None,
        fits=category.slot,
        worn=item.worn,
        verb=apparent.verb if aware else category.verb,
        needs=need_of_item(player, apparent),
        identified=aware and item.identified,
        ammo=category.id in _ammunition(content) or bool(kind.launcher and kind.launcher.quiver),
        runes=item.runes,
        chest=aware and kind.chest is not None,
        heals=healing_of(effects, player),
        escapes=escape_of(effects, player),
        shareable=is_shareable(content, effects),
        roomless=category.roomless,
        ready=not (item.cooldown or item.runes)
        and not (aware and item.identified and kind.charges and not item.charges),
    )
