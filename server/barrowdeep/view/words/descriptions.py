"""What effects do, in words made from the same data that the rules read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import assert_never

from barrowdeep.content import effects as fx
from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import Dice
from barrowdeep.content.grammar import (
    STAT_NAMES,
    clauses,
    counted,
    listed,
    numbered,
    plural,
    said_of_you,
    singular,
)
from barrowdeep.content.powers import Powers
from barrowdeep.view.words.power_words import (
    BONUSES,
    describe_gifts,
    describe_steady_bonuses,
    hurt_by,
    tagged,
)

UNTIL = {"battle_ends": "for the battle", "surface": "for the descent", "cured": "until cured"}
_TAMPERING = {
    "unlock": "opens the locked doors nearby",
    "detect": "shows the traps on chests nearby",
    "disarm": "disarms the chests nearby",
}


def _within(radius: int) -> str:
    return f"within {numbered('square~', radius)}"


def describe_reactions(content: Content, sources: Sequence[Powers], level: int) -> list[str]:
    """Sentences about what gear does by itself."""
    occasions = (
        ("When you hit, it {}.", "your foe", [powers.on_hit for powers in sources]),
        ("When you are hit, it {}.", "your foe", [powers.when_struck for powers in sources]),
        ("Every ten turns, it {}.", "you", [powers.over_time for powers in sources]),
    )
    return [
        sentence.format(_Describer(content, level, whom).chain(effects))
        for sentence, whom, chains in occasions
        if (effects := [effect for chain in chains for effect in chain])
    ]


def describe_effects(
    content: Content, effects: Iterable[fx.AnyEffect], level: int, whom: str = "you"
) -> str:
    """Completes "It ...", for a user of that level."""
    return _Describer(content, level, whom).chain(effects)


@dataclass(frozen=True)
class _Describer:
    content: Content
    level: int
    whom: str = "you"
    """The subject of the effects."""

    def chain(self, effects: Iterable[fx.AnyEffect]) -> str:
        phrases = []
        for sort, run in groupby(effects, type):
            if sort is fx.DrainStat:
                stats = (STAT_NAMES[each.stat] for each in run if isinstance(each, fx.DrainStat))
                phrases.append(f"drains your {listed(stats)}")
            else:
                phrases += map(self.phrase, run)
        return clauses(phrases)

    def inner(self, effect: fx.Carrier, whom: str) -> str:
        return replace(self, whom=whom).chain(effect.effects)

    def amount(self, dice: Dice) -> str:
        least, most = dice.bounds(self.level)
        return str(least) if least == most else f"{least}-{most}"

    def status(self, status_id: str, turns: Dice) -> str:
        status = self.content.statuses[status_id]
        if status.on_end and not status.powers.traits:
            undo = " (a second use calls it off)" * status.toggles
            return f"waits {self.amount(turns)} turns{undo}, then {self.chain(status.on_end)}"
        powers = status.powers
        gifts = describe_steady_bonuses(powers)
        if status.good and self.whom in ("you", "your band"):
            gifts += map(said_of_you, describe_gifts([powers], powers.traits))
        detail = f" ({', '.join(gifts)})" if gifts else ""
        if status.on_end:
            detail += f", after which it {self.chain(status.on_end)}"
        term = UNTIL[status.until] if status.until else f"for {self.amount(turns)} turns"
        return f"leaves {self.whom} {status.label.lower()} {term}{detail}"

    def cure(self, effect: fx.Cure) -> str:
        statuses = self.content.statuses
        labels = listed((statuses[status].label.lower() for status in effect.statuses), "or")
        if not labels:
            return f"{'eases' if effect.halve else 'cures'} every ailment"
        if effect.halve:
            return f"halves the time left of being {labels}"
        return f"cures {self.whom} of being {labels}"

    def damage(self, effect: fx.Damage) -> str:
        amount = self.amount(effect.amount)
        if effect.element in ("light", "stone_to_mud"):
            return f"deals {amount} damage to {self.whom} (if {hurt_by(effect.element)})"
        sort = f" {effect.element}" if effect.element else ""
        return f"deals {amount}{sort} damage to {self.whom}"

    def around(self, effect: fx.Around) -> str:
        carrier: fx.Carrier = effect
        tag = None
        if len(effect.effects) == 1 and isinstance(only := effect.effects[0], fx.Only):
            carrier, tag = only, only.tag
        reach = _within(effect.radius)
        reach = f"{reach} (even through walls)" if effect.through_walls else f"in sight {reach}"
        each = f"each {singular(tagged(tag))} {reach if effect.radius > 1 else 'beside you'}"
        # Only the first effect spells out whom it reaches.
        return clauses(
            replace(self, whom="each" if index else each).phrase(inner)
            for index, inner in enumerate(carrier.effects)
        )

    def phrase(self, effect: fx.AnyEffect) -> str:
        content, whom = self.content, self.whom
        unless = " unless resisted"
        match effect:
            case fx.Heal(amount=amount):
                how_much = f"by {self.amount(amount)} hit points" if amount else "fully"
                return f"heals {whom} {how_much}"
            case fx.Damage():
                return self.damage(effect)
            case fx.WoundTo():
                return f"leaves {whom} no more than {effect.hp} hit points"
            case fx.Resurrect():
                return f"raises a ghost beside you, for {effect.exp_percent}% of its experience"
            case fx.Afflict():
                return self.status(effect.status, effect.turns) + unless * effect.save
            case fx.Cure():
                return self.cure(effect)
            case fx.Sleep():
                return f"puts {whom} to sleep{unless}"
            case fx.TurnAway():
                surely = f"always up to level {self.level}, else 1 time in 5"
                return f"{self.status(effect.status, effect.turns)} ({surely})"
            case fx.Nourish():
                return f"feeds you for about {effect.amount // 2} turns"
            case fx.Starve():
                return "empties your stomach"
            case fx.GainStat():
                return f"raises your {STAT_NAMES[effect.stat]} for good"
            case fx.DrainStat():
                return f"drains your {STAT_NAMES[effect.stat]}"
            case fx.RestoreStats():
                names = [STAT_NAMES[stat] for stat in effect.stats]
                every = len(names) == len(STAT_NAMES)
                return f"restores your drained {'stats' if every else listed(names)}"
            case fx.GainExp():
                return f"adds {effect.percent}% to your experience, but at most {effect.at_most:,}"
            case fx.GainLevel():
                return "raises you a level"
            case fx.DrainExp():
                return "drains your experience"
            case fx.DrainLevel():
                return "takes a level from you"
            case fx.MendArmour():
                return "undoes what acid has done to your armour"
            case fx.ToExit():
                return "carries you to the floor's way out"
            case fx.RestoreExp():
                return "restores your drained experience"
            case fx.RestoreMana():
                return "restores all your mana"
            case fx.DrainMana():
                return "drains your mana"
            case fx.DrainCharges():
                return "drains a wand or staff"
            case fx.StealGold():
                return "steals gold"
            case fx.StealItem():
                return "steals an item"
            case fx.Devour():
                prey = plural(content.categories[effect.category].name).lower()
                return f"ruins some of your {prey}"
            case fx.DrainFuel():
                return "drains your light"
            case fx.Refuel():
                return f"adds {effect.amount} turns of fuel to the lantern you are using"
            case fx.Disenchant():
                return "takes a point of enchantment from something you wear"
            case fx.Enchant():
                gear = "a piece you wear" if effect.bonus == "ac" else "a weapon you wield"
                most = effect.times.bounds(self.level)[1]
                gain = f"{'up to ' * (most > 1)}+{most} {BONUSES[effect.bonus]}"
                return f"may give {gain} to {gear} (less often the nearer that is to +10)"
            case fx.Curse():
                return "curses itself" if effect.gear == "itself" else f"curses your {effect.gear}"
            case fx.RemoveCurse():
                return f"lifts the curses on all you wear{' or carry' * effect.pack_too}"
            case fx.Identify():
                return "identifies an item"
            case fx.Recharge():
                return f"recharges a wand or staff (power {effect.power}), or may burst it"
            case fx.Charge():
                readied = plural(content.categories[effect.category].name).lower()
                return f"readies all your {readied} and safely refills your emptiest wand or staff"
            case fx.MakeArtifact():
                return "makes a lesser artifact of a plain weapon or armour"
            case fx.CreateItem():
                return f"makes {counted(content.items[effect.item].name, 1)}"
            case fx.Teleport():
                return f"teleports {whom} up to {self.amount(effect.range)} squares"
            case fx.Pull():
                return f"drags {whom} close"
            case fx.ChangeFloor():
                way = "up or down" if effect.either_way else "further into the dungeon"
                return f"moves you {counted('floor~', effect.floors)} {way}"
            case fx.Retire():
                return "carries a winner out of the world for good"
            case fx.Reopen():
                return f"lets a fallen winner face {content.monsters[effect.monster].name} again"
            case fx.Recall(forced=True):
                return "takes you to town"
            case fx.Recall():
                return "takes you to town, or from town to your deepest floor in your last dungeon"
            case fx.DetectMonsters():
                if effect.tag:
                    return f"shows the {plural(tagged(effect.tag))} nearby"
                return f"shows the {'invisible' if effect.invisible else 'visible'} monsters nearby"
            case fx.Detect():
                return f"shows the {listed(effect.what)} nearby"
            case fx.MapArea():
                area = f"all {_within(effect.radius)}" if effect.radius else "your surroundings"
                return f"maps {area}"
            case fx.LightArea():
                return "darkens the room" if effect.dark else "lights the room"
            case fx.Summon():
                if (count := self.amount(effect.count)) == "1":
                    return f"summons {counted(tagged(effect.tag), 1)}"
                return f"summons {count} {plural(tagged(effect.tag))}"
            case fx.Aggravate():
                return "wakes every monster nearby"
            case fx.Polymorph():
                return f"turns {whom} into another monster, unless resisted or unique"
            case fx.Clone():
                return f"copies {whom}, unless unique"
            case fx.Genocide():
                return "rids the floor of all monsters of one letter but uniques, for no experience"
            case fx.Banish():
                return f"banishes {whom}, unless unique, for no experience"
            case fx.Lay():
                what = content.terrain[effect.terrain].name if effect.terrain else "a trap"
                where = f"on each free square around {whom}" if effect.around else f"under {whom}"
                return f"puts {what} {where}"
            case fx.BuildWall():
                crush = f"dealing {self.amount(effect.amount)} damage to monsters caught in it"
                return f"builds a line of wall, {crush}"
            case fx.StoneToMud():
                crumble = f"deals {self.amount(effect.amount)} damage to a monster of stone"
                return f"melts a wall, door or rubble, or {crumble}"
            case fx.ClearWay():
                reach = _within(effect.radius) if effect.radius > 1 else "beside you"
                return f"destroys the doors and traps {reach}, and makes chests there safe to open"
            case fx.Earthquake():
                crush = f"dealing {self.amount(effect.amount)} damage to monsters it falls on"
                return f"breaks walls and drops rock {_within(effect.radius)}, {crush}"
            case fx.Destruction():
                ruined = "the walls, items and monsters (but not uniques)"
                return f"wipes out {ruined} {_within(effect.radius)}"
            case fx.Ball():
                blast = f"{self.amount(effect.amount)} damage at its centre"
                if effect.doubled_on:
                    blast += f" (double to {plural(tagged(effect.doubled_on))})"
                return f"hurls a ball of {effect.element or 'power'} that deals {blast}"
            case fx.Breath():
                return f"breathes {effect.element} for 1/{effect.divisor} of the breather's health"
            case fx.Bolt():
                return f"fires a bolt that {self.inner(effect, 'its target')}"
            case fx.Beam():
                beam = "a beam of light" if effect.lights else "a beam"
                return f"fires {beam} that {self.inner(effect, 'each monster in line')}"
            case fx.Star():
                beams = "eight beams of light" if effect.lights else "eight beams"
                return f"fires {beams}, each of which {self.inner(effect, 'each monster in line')}"
            case fx.Around():
                return self.around(effect)
            case fx.Only():
                return self.inner(effect, f"{whom} (if {counted(tagged(effect.tag), 1)})")
            case fx.Chance():
                return f"sometimes (1 time in {effect.one_in}) {self.inner(effect, whom)}"
            case fx.Chart():
                return "starts or stops your mapping"
            case fx.Tamper():
                return _TAMPERING[effect.does]
            case fx.Revive():
                return "gives life back to one of your band"
            case fx.Kill():
                return f"kills {whom} outright, unless unique"
            case fx.Resistible():
                return self.inner(effect, whom) + " (if the magic takes hold)"
            case fx.Engulf():
                whom = f"each monster {_within(effect.radius)} of its target"
                return f"hurls a blast that {self.inner(effect, whom)}"
            case fx.WholeBand():
                return self.inner(effect, "your band")
            case fx.OnSelf():
                return self.inner(effect, "you")
            case _:
                assert_never(effect)
