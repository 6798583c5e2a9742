"""Rolling a new character and giving it its kit."""

from dataclasses import replace
from random import Random

from barrowdeep.content.characters import MAX_LEVEL, Class, KitItem, Mode, Race, Spell
from barrowdeep.content.dice import roll
from barrowdeep.content.effects import Heal
from barrowdeep.content.vocabulary import Stat
from barrowdeep.rules.characters.knowledge import Knowledge
from barrowdeep.rules.characters.schooling import Upbringing, roll_upbringing, stats_of
from barrowdeep.rules.characters.spellbook import learnable
from barrowdeep.rules.characters.stats import roll_stats, with_birth_points
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.gear import slot_for
from barrowdeep.rules.items.making import plain_item
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Realm
from barrowdeep.rules.space.squares import pile_near

# Stats are rolled again, within reason, until the character can lift its kit and cast its spells.
_LEAST_STRENGTH = 7
_LEAST_CASTING_STAT = 15
_REROLLS = 200


def new_character(
    realm: Realm,
    rng: Random,
    character_id: int,
    account_id: int,
    name: str,
    race: Race,
    class_: Class,
    mode: Mode,
    in_full: bool = True,
) -> Player:
    """One who is not outfitted in full has no gold, and a bare kit."""
    stats = dict(class_.plain.stats) if class_.plain else _playable_stats(rng, race, class_)
    hp_rolls = roll_hit_points(rng, race.hit_die + class_.hit_die)
    knowledge = Knowledge(flavour_seed=rng.getrandbits(48))
    player = Player(
        realm, character_id, account_id, name, race, class_, stats, hp_rolls, knowledge, mode
    )
    player.gold = class_.gold
    if race.heritage:
        continent = realm.content.continents[race.land]
        bring_up(player, roll_upbringing(rng, race.heritage))
        player.gold += continent.starting_gold.roll(rng)
        player.home = player.whereabouts.place = continent.start_town
    if not in_full:
        player.gold = 0
    give_kit(player, rng, in_full)
    if spells := learnable(player):
        knowledge.learn_spell(max(spells, key=_helps_in_a_fight).id)
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana
    return player


def bring_up(player: Player, upbringing: Upbringing) -> None:
    player.upbringing = upbringing
    player.stats = stats_of(upbringing, player.race)
    player.peak_stats = dict(player.stats)
    player.refresh()
    player.hp, player.mana = player.max_hp, player.figures.max_mana


def give_kit(player: Player, rng: Random, in_full: bool = True) -> None:
    """A bare kit lacks what stacks: no shop pays for a kit's gear, but all potions are alike."""
    content, kit = player.realm.content, player.class_.kit
    bare = (it for it in kit if not content.categories[content.items[it.item].category].stacks)
    give_items(player, rng, kit if in_full else tuple(bare))


def give_items(player: Player, rng: Random, parts: tuple[KitItem, ...]) -> None:
    """What does not fit is put at its feet, if it stands anywhere."""
    content = player.realm.content
    for part in parts:
        draft = plain_item(content, rng, content.items[part.item])
        draft = replace(draft, identified=True, runes=False, paid=0)
        player.knowledge.add(player.knowledge.kinds, part.item)
        for given in range(0, part.count, draft.stack_limit):
            stack = replace(draft, count=min(part.count - given, draft.stack_limit))
            if player.pack.room_for(stack) == stack.count:
                slot = slot_for(player, stack)
                worn = slot if slot and not player.pack.worn_in(slot) else None
                custody.create(replace(stack, worn=worn), player.pack)
            elif player.present:
                custody.create(player.pack.claim(stack), pile_near(player.floor, player.cell))


def _helps_in_a_fight(spell: Spell) -> bool:
    return any(effect.hostile or isinstance(effect, Heal) for effect in spell.effects)


def _playable_stats(rng: Random, race: Race, class_: Class) -> dict[Stat, int]:
    for _ in range(_REROLLS):
        stats = roll_stats(rng)
        for origin in (race, class_):
            for stat, points in origin.stats.items():
                stats[stat] = with_birth_points(rng, stats[stat], points)
        casts = not class_.casting or stats[class_.casting.stat] >= _LEAST_CASTING_STAT
        if casts and stats["str"] >= _LEAST_STRENGTH:
            break
    return stats


def roll_hit_points(rng: Random, die: int) -> list[int]:
    while True:
        rolls = [die] + [roll(rng, die) for _ in range(MAX_LEVEL - 1)]
        if 15 * (die - 1) + 40 <= sum(rolls) <= 25 * (die - 1) + 40:
            return rolls
