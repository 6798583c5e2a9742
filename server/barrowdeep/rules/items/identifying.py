"""Coming to know items."""

from barrowdeep.rules.characters.experience import gain_exp, set_exp
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.containers import Container
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player


def learn_kind(player: Player, item: Item) -> bool:
    knowledge = player.knowledge
    news = not knowledge.knows_kind(item) and knowledge.add(knowledge.kinds, item.kind.id)
    player.touch()
    return news


def learn_by_use(player: Player, item: Item) -> bool:
    if (news := learn_kind(player, item)) and (bonus := item.category.trial_exp):
        set_exp(player, player.exp + bonus.roll(player.floor.rng, player.floor.depth))
    elif news:
        gain_exp(player, ((item.kind.depth or 0) + player.level // 2) // player.level)
    return news


def identify(player: Player, item: Item, source: Container) -> Item:
    """Returns the stack that holds it now, which may be one that it has joined."""
    if not item.category.veiled:
        learn_kind(player, item)
    if item.identified:
        return item
    item = custody.alter(item, source, identified=True)
    custody.restack(source)
    return source.find(item.id) or next(held for held in source.items if held.stacks_with(item))


def unknown_items(player: Player) -> list[Item]:
    """Those that identifying would tell more of."""
    return [
        item
        for item in player.pack.items
        if not (player.knowledge.knows(item) or (item.category.veiled and item.identified))
    ]
