"""The parts of a frame that are about the character itself."""

from math import ceil

from barrowdeep.content.effects import need_of
from barrowdeep.content.grammar import speed_text, stat_text
from barrowdeep.content.vocabulary import Stat
from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.characters.experience import exp_to_advance
from barrowdeep.rules.effects.aid import is_shareable
from barrowdeep.rules.items import shops
from barrowdeep.rules.items.containers import Stock
from barrowdeep.rules.player import FAINT, FULL, HUNGRY, WEAK, Player
from barrowdeep.rules.run import Run
from barrowdeep.view.items import escape_of, healing_of, item_view
from barrowdeep.view.words.descriptions import describe_effects
from barrowdeep_protocol import commands
from barrowdeep_protocol.frames import (
    Activity,
    Condition,
    RunView,
    ShopView,
    SpellView,
    Status,
    Ware,
)

_ROUTINES: dict[type[commands.Command], str] = {
    commands.Rest: "Resting",
    commands.Bind: "Binding",
    commands.Study: "Studying",
    commands.Dig: "Digging",
    commands.Bash: "Bashing",
    commands.Run: "Running",
    commands.GoTo: "Travelling",
    commands.Explore: "Exploring",
    commands.Fire: "Shooting",
    commands.Cast: "Casting",
}


def hunger_text(food: int) -> str:
    if food >= HUNGRY:
        return "Full" if food > FULL else ""
    return "Hungry" if food >= WEAK else "Weak" if food >= FAINT else "Starving"


def own_stat_text(player: Player, stat: Stat, value: int) -> str:
    return str(value) if stat == "str" and player.class_.plain else stat_text(value)


def status_of(player: Player) -> Status:
    figures, statuses = player.figures, player.realm.content.statuses
    conditions = [
        Condition(statuses[status].label, statuses[status].good) for status in player.statuses
    ]
    if hunger := hunger_text(player.food):
        conditions.append(Condition(hunger, player.food > FULL))
    if figures.load > figures.load_limit:
        conditions.append(Condition("Burdened"))
    leader = player.leader
    needed = exp_to_advance(player.race, player.class_, player.level)
    may_learn = figures.spells_allowed - len(player.knowledge.spells)
    return Status(
        title=player.honour or player.class_.titles[player.level - 1],
        level=player.level,
        exp=int(player.exp),
        next_exp=ceil(needed) if needed else None,
        gold=player.gold,
        lives=leader.lives,
        ac=player.ac,
        speed=speed_text(player.speed),
        stats={stat: own_stat_text(player, stat, value) for stat, value in figures.stats.items()},
        drained=[stat for stat, value in player.stats.items() if value < player.peak_stats[stat]],
        conditions=conditions,
        searching=player.searching,
        can_learn=max(0, min(may_learn, len(spellbook.learnable(player)))),
        endless=not player.mode.lives,
        ghost=player.ghost,
        patient=leader.patient,
        watchable=leader.watchable,
        ignoring=leader.ignoring,
        can_pray=bool(player.class_.prayer) and not player.has_prayed,
    )


def activity_of(player: Player) -> Activity:
    if not player.routine:
        return Activity()
    sort, tuning = type(player.routine.command), player.realm.content.tuning
    if sort is commands.Bind:
        return Activity(_ROUTINES[sort], player.bind_meter, tuning.bind_steps)
    if sort is commands.Study:
        return Activity(_ROUTINES[sort], player.study_meter, tuning.study_steps)
    return Activity(_ROUTINES[sort])


def run_view(player: Player, run: Run) -> RunView:
    tuning = player.realm.content.tuning
    return RunView(
        run.turns, (player.bind_meter, tuning.bind_steps), (player.study_meter, tuning.study_steps)
    )


def spells_of(player: Player) -> list[SpellView]:
    learnable = spellbook.learnable(player)
    return [
        SpellView(
            id=spell.id,
            name=spell.name,
            level=spellbook.terms_for(player, spell).level,
            mana=spellbook.terms_for(player, spell).mana,
            fail=spellbook.failure_percent(player, spell),
            text=describe_effects(player.realm.content, spell.effects, player.level),
            state="known"
            if spellbook.is_castable(player, spell)
            else "learnable"
            if spell in learnable
            else "later",
            needs=need_of(spell.effects),
            heals=healing_of(spell.effects, player),
            escapes=escape_of(spell.effects, player),
            shareable=is_shareable(player.realm.content, spell.effects),
            needs_mana=spell.school is not None,
        )
        for spell in spellbook.readable(player)
    ]


def shop_view(player: Player, stock: Stock | None) -> ShopView:
    if not stock:
        return ShopView()
    wares = [
        Ware(item_view(player, item, labelled=True), shops.asking_price(stock, player, item))
        for item in stock.items
        if shops.is_on_offer(item, player)
    ]
    offers = [
        (item.id, price)
        for item in player.pack.items
        if (price := shops.offer(stock, player, item))
    ]
    wares.sort(key=lambda ware: (ware.item.order, ware.item.id))
    owner = f"{stock.owner.name}, {stock.floor.content.races[stock.owner.race].name}"
    return ShopView(stock.shop.name, owner, wares, offers)
