"""What effects and powers do, in words made from the same data that the rules read."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import Dice
from barrowdeep.content.vocabulary import SUSTAINS, Bonus, Element, Powers, Trait
from barrowdeep.view.grammar import STAT_NAMES, counted, listed, plural, singular

BONUSES: dict[Bonus, str] = {
    "to_hit": "to hit",
    "to_dam": "damage",
    "ac": "armour",
    "skill": "fighting skill",
    "max_hp": "hit points",
    "speed": "speed",
    "stealth": "stealth",
    "search": "searching",
    "perception": "perception",
    "infravision": "infravision",
    "digging": "digging",
    "light": "light radius",
}
BONUSES.update(STAT_NAMES.items())

TRAITS: dict[Trait, str] = {
    "free_action": "cannot be slowed or paralysed",
    "see_invisible": "sees invisible things",
    "regeneration": "regenerates",
    "mana_regeneration": "regains mana twice as fast",
    "slow_digestion": "needs less food",
    "feather_fall": "falls gently",
    "levitation": "floats over traps",
    "fearless": "knows no fear",
    "never_blind": "cannot be blinded",
    "hold_life": "cannot be drained of experience",
    "aggravates": "wakes every monster near",
    "teleports": "is teleported now and then",
    "invulnerable": "takes no damage",
    "protected_from_evil": "cannot be attacked by evil of no higher level",
    "confusing_touch": "confuses the next monster struck",
    "acid_proof": "need not fear acid for it",
    "blind": "cannot see",
    "confused": "stumbles about",
    "afraid": "dares not strike",
    "paralysed": "cannot act",
    "poisoned": "loses health to poison",
    "hallucinating": "mistakes one monster for another",
    "invisible": "is invisible",
    "cold_blooded": "gives off no heat",
    "never_moves": "never moves",
    "opens_doors": "opens doors",
    "bashes_doors": "bashes down doors",
    "passes_walls": "passes through walls",
    "breeds": "breeds",
    "coward": "runs when badly hurt",
    "takes_items": "picks things up",
    "never_sleeps": "cannot be put to sleep",
    "never_confused": "cannot be confused",
}
TRAITS.update(
    {trait: f"keeps {STAT_NAMES[stat]} from being drained" for stat, trait in SUSTAINS.items()}
)


def element_text(element: Element) -> str:
    return element.replace("_", " ")


def describe_bonuses(bonus: Mapping[Bonus, int]) -> list[str]:
    return [f"{amount:+} {BONUSES[name]}" for name, amount in bonus.items() if amount]


def describe_gifts(sources: Iterable[Powers], traits: Iterable[Trait]) -> list[str]:
    """Phrases about the bearer."""
    resists = sorted({element_text(element) for powers in sources for element in powers.resists})
    return [f"resists {listed(resists)}"] * bool(resists) + [
        TRAITS[trait] for trait in sorted(traits)
    ]


def describe_slays(sources: Iterable[Powers]) -> list[str]:
    return [
        f"x{slay.times:g} against {slay.tag} foes"
        if slay.tag
        else f"x{slay.times:g} against those hurt by {slay.element}"
        for powers in sources
        for slay in powers.slays
    ]


def describe_effects(content: Content, effects: Iterable[fx.AnyEffect], level: int) -> str:
    """Completes "It ...", for a user of that level."""
    return listed(_Describer(content, level).phrase(effect) for effect in effects)


class _Describer:
    def __init__(self, content: Content, level: int) -> None:
        self.content = content
        self.level = level

    def amount(self, dice: Dice) -> str:
        least, most = dice.bounds(self.level)
        return str(least) if least == most else f"{least}-{most}"

    def inner(self, effect: fx.Carrier) -> str:
        return describe_effects(self.content, effect.effects, self.level)

    def status(self, status_id: str, turns: Dice) -> str:
        status = self.content.statuses[status_id]
        if status.on_end:
            return f"after {self.amount(turns)} turns, {describe_effects(self.content, status.on_end, self.level)}"
        powers = status.powers
        gifts = describe_bonuses({name: powers.steady(name) for name in powers.bonus})
        gifts += describe_gifts([powers], powers.traits) if status.good else []
        detail = f" ({', '.join(gifts)})" if gifts else ""
        return f"makes one {status.label.lower()}{detail} for {self.amount(turns)} turns"

    def phrase(self, effect: fx.AnyEffect) -> str:
        content = self.content
        match effect:
            case fx.Heal(amount=amount):
                return f"heals {self.amount(amount)} hit points" if amount else "heals every wound"
            case fx.Damage(element="light" | "stone_to_mud" as element):
                return f"deals {self.amount(effect.amount)} damage to those hurt by {element_text(element)}"
            case fx.Damage():
                return " ".join(
                    filter(None, ("deals", self.amount(effect.amount), effect.element, "damage"))
                )
            case fx.Afflict():
                return self.status(effect.status, effect.turns) + " unless resisted" * effect.save
            case fx.Cure():
                labels = listed(
                    (content.statuses[status].label.lower() for status in effect.statuses), "or"
                )
                return (
                    f"halves the time one stays {labels}"
                    if effect.halve
                    else f"ends being {labels}"
                )
            case fx.Sleep():
                return "brings sleep"
            case fx.TurnAway():
                return (
                    f"{self.status(effect.status, effect.turns)}, surely up to level {self.level}"
                )
            case fx.Nourish():
                return f"feeds for about {effect.amount // 2} turns"
            case fx.Starve():
                return "empties the stomach"
            case fx.GainStat():
                return f"raises {STAT_NAMES[effect.stat]} for good"
            case fx.DrainStat():
                return f"drains {STAT_NAMES[effect.stat]}"
            case fx.RestoreStats():
                names = [STAT_NAMES[stat] for stat in effect.stats]
                return (
                    f"restores {'every stat' if len(names) == len(STAT_NAMES) else listed(names)}"
                )
            case fx.GainExp():
                return f"adds half your experience, up to {effect.at_most:,}"
            case fx.GainLevel():
                return "raises you a level"
            case fx.DrainExp():
                return "drains experience"
            case fx.RestoreExp():
                return "restores drained experience"
            case fx.RestoreMana():
                return "restores all mana"
            case fx.DrainMana():
                return "drains mana"
            case fx.DrainCharges():
                return "drains a wand or staff"
            case fx.StealGold():
                return "steals gold"
            case fx.StealItem():
                return "steals an item"
            case fx.Devour():
                return f"ruins {counted(content.categories[effect.category].name, 1).lower()}"
            case fx.DrainFuel():
                return "drains your light"
            case fx.Refuel():
                return f"fills a lamp for {effect.amount} turns"
            case fx.Disenchant():
                return "takes a point of enchantment from something worn"
            case fx.Enchant():
                return (
                    f"may add {self.amount(effect.times)} {BONUSES[effect.bonus]} to gear you wear"
                )
            case fx.Curse():
                return f"curses your {effect.gear}"
            case fx.RemoveCurse():
                return f"lifts the curses on all you {'carry' if effect.pack_too else 'wear'}"
            case fx.Identify():
                return "identifies an item"
            case fx.Recharge():
                return f"recharges a wand or staff with power {effect.power}, at the risk of bursting it"
            case fx.Charge():
                readied = plural(content.categories[effect.category].name).lower()
                return f"readies all your {readied} and refills your emptiest wand or staff"
            case fx.CreateItem():
                return f"makes {singular(content.items[effect.item].name)}"
            case fx.Teleport():
                return f"teleports up to {self.amount(effect.range)} squares"
            case fx.Pull():
                return "drags its victim close"
            case fx.ChangeFloor():
                return f"moves you {counted('floor~', effect.floors)} {'up or down' if effect.either_way else 'further in'}"
            case fx.Recall():
                return "carries you to town, or from town to the deepest floor you reached in your last dungeon"
            case fx.DetectMonsters():
                return f"shows the {effect.tag or ('invisible' if effect.invisible else 'visible')} monsters nearby"
            case fx.Detect():
                return f"shows the {listed(effect.what)} nearby"
            case fx.MapArea():
                return "maps the surroundings"
            case fx.LightArea():
                return "darkens the room" if effect.dark else "lights the room"
            case fx.Summon():
                return " ".join(
                    filter(None, ("summons", self.amount(effect.count), effect.tag, "monsters"))
                )
            case fx.Aggravate():
                return "wakes every monster nearby"
            case fx.Polymorph():
                return "turns a monster into another"
            case fx.Clone():
                return "copies a monster"
            case fx.Genocide():
                return "rids the floor of all monsters of one letter, uniques apart"
            case fx.Banish():
                return "banishes any monster but a unique"
            case fx.Lay():
                what = content.terrain[effect.terrain].name if effect.terrain else "a hidden trap"
                return f"puts {what} {'on each square around' if effect.around else 'underfoot'}"
            case fx.BuildWall():
                return f"builds a line of wall, dealing {self.amount(effect.amount)} damage to monsters in it"
            case fx.StoneToMud():
                return f"melts a wall or door, or deals {self.amount(effect.amount)} damage to a thing of stone"
            case fx.ClearWay():
                return f"destroys the traps, locks and doors within {counted('square~', effect.radius)}"
            case fx.Earthquake():
                return f"shakes the ground for {effect.radius} squares around"
            case fx.Destruction():
                return f"wipes out everything within {effect.radius} squares"
            case fx.Ball():
                doubled = f", doubled on {effect.doubled_on} foes" if effect.doubled_on else ""
                return f"hurls a ball of {effect.element or 'power'} for {self.amount(effect.amount)} damage{doubled}"
            case fx.Breath():
                return f"breathes {effect.element} for 1/{effect.divisor} of the breather's health"
            case fx.Bolt():
                return f"fires a bolt that {self.inner(effect)}"
            case fx.Beam():
                return f"fires a beam{' of light' * effect.lights} that {self.inner(effect)}"
            case fx.Star():
                return f"fires eight beams{' of light' * effect.lights}, each of which {self.inner(effect)}"
            case fx.Around():
                reach = "beside you" if effect.radius == 1 else f"within {effect.radius} squares"
                return f"reaches each monster {reach}{', even through walls' * effect.through_walls}, and {self.inner(effect)}"
            case fx.Only():
                return f"{self.inner(effect)} ({effect.tag} only)"
            case fx.Chance():
                return f"1 time in {effect.one_in} {self.inner(effect)}"
            case fx.OnSelf():
                return f"{self.inner(effect)} (on its user)"
            case _:
                assert_never(effect)
