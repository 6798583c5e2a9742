"""The character sheet."""

from math import ceil

from barrowdeep.content.characters import Status
from barrowdeep.content.grammar import (
    STAT_NAMES,
    VERY_FAST,
    capital,
    clauses,
    listed,
    numbered,
    pounds,
    speed_text,
    stat_text,
)
from barrowdeep.content.vocabulary import Stat
from barrowdeep.rules.bands.companion import Companion
from barrowdeep.rules.characters import tables
from barrowdeep.rules.characters.experience import exp_to_advance
from barrowdeep.rules.characters.figures import Figures
from barrowdeep.rules.combat.rolls import attack_power
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.view.bands.records import schooling_sections
from barrowdeep.view.panel import hunger_text, own_stat_text
from barrowdeep.view.words import power_words as words
from barrowdeep.view.words.descriptions import UNTIL
from barrowdeep_protocol.replies import Page, Section


def fighting_rows(player: Player, figures: Figures) -> list[tuple[str, str]]:
    weapon = figures.weapon
    to_hit = figures.to_hit + figures.weapon_to_hit
    to_dam = figures.to_dam + (weapon.bonus.get("to_dam", 0) if weapon else 0)
    dice = weapon.dice if weapon else None
    per_turn = max(0, (dice.mean() if dice else 1) + to_dam) * figures.blows
    power = attack_power(figures.melee, to_hit, player.level * player.class_.growth.melee, True)
    beyond = figures.speed - VERY_FAST
    return [
        ("Armour", str(figures.ac)),
        ("Blows", f"{figures.blows} of {dice or 1}{to_dam:+}"),
        ("Damage a turn", f"{per_turn:.1f}"),
        ("Melee skill", str(power)),
        ("Speed", speed_text(figures.speed) + f" {beyond:+}" * (beyond > 0)),
        ("Light", str(figures.light)),
    ]


def shooting_rows(player: Player, figures: Figures, bow: Item | None) -> list[tuple[str, str]]:
    bonus = bow.bonus if bow else {}
    growth = player.level * player.class_.growth.bows
    power = attack_power(figures.bows, figures.to_hit + bonus.get("to_hit", 0), growth, True)
    launcher = bow.kind.launcher if bow else None
    shot = f"x{launcher.times}{bonus.get('to_dam', 0):+}" if launcher else "no bow"
    return [("Bow skill", str(power)), ("Shot damage", shot)]


def searching_text(figures: Figures) -> str:
    return f"{figures.search}%, 1 step in {figures.search_interval}"


def rare_rows(figures: Figures) -> list[tuple[str, int, str]]:
    """Figures that most characters lack: the label, the amount, and that in words."""
    return [
        ("Luck", figures.luck, f"{figures.luck:+}"),
        ("Anti-magic", figures.antimagic, words.describe_antimagic(figures)),
        ("Magic resistance", figures.magic_resistance, f"{figures.magic_resistance}%"),
        ("Spell power", figures.spell_power, f"{figures.spell_power:+}%"),
    ]


def _stat_line(player: Player, stat: Stat, value: int) -> str:
    """`value` is with gear."""
    own, peak = player.stats[stat], player.peak_stats[stat]
    shown = own_stat_text(player, stat, value)
    if own >= peak:
        return shown
    if player.class_.plain:
        return f"{shown} (drained from {value + peak - own})"
    return f"{shown} ({f'own {stat_text(own)}, ' * (own != value)}drained from {stat_text(peak)})"


def _time_left(status: Status, turns: int) -> tuple[str, str]:
    return status.label, UNTIL[status.until] if status.until else numbered("turn~", turns)


def character_sheet(player: Player) -> Page:
    figures, content = player.figures, player.realm.content
    needed = exp_to_advance(player.race, player.class_, player.level)
    drained = f" (drained from {int(player.peak_exp)})" if player.exp < player.peak_exp else ""
    life = [
        ("Level", f"{player.level}, {player.class_.titles[player.level - 1]}"),
        ("Experience", f"{int(player.exp)}{drained}"),
        ("Next level at", str(ceil(needed)) if needed else "none"),
        ("Hit points", f"{player.hp}/{player.max_hp}"),
        ("Mana", f"{player.mana}/{figures.max_mana}"),
        ("Lives", str(player.lives) if player.mode.lives else "no limit"),
        ("Gold", str(player.gold)),
        ("Hunger", hunger_text(player.food) or "Fed"),
        ("Load", f"{pounds(figures.load)} of {pounds(figures.load_limit)}"),
    ]
    if isinstance(player, Companion):
        # It has no lives to lose, and lives where nobody hungers.
        life = [row for row in life if row[0] not in ("Lives", "Hunger")]
    stats = [
        (capital(STAT_NAMES[stat]), _stat_line(player, stat, value))
        for stat, value in figures.stats.items()
    ]
    skills = [
        ("Saving throw", f"{max(0, min(100, figures.save))}%"),
        ("Disarming", str(figures.disarm)),
        ("Devices", str(figures.device)),
        ("Searching", searching_text(figures)),
        ("Stealth", str(figures.stealth)),
        ("Infravision", numbered("square~", figures.infravision)),
        ("Prices", f"{tables.chr_price(figures.stats['chr'])}%"),
    ]
    schooling = schooling_sections(player)
    taught = {label for section in schooling for label, _ in section.rows}
    skills += [(it, text) for it, amount, text in rare_rows(figures) if amount and it not in taught]
    doubled = sorted((figures.resists & figures.timed_resists) - figures.immune)
    gifts = [f"resists {listed(doubled)} doubly"] * bool(doubled)
    gifts += words.describe_defences(
        figures.resists ^ figures.timed_resists, figures.immune, figures.senses
    )
    gifts += words.describe_gifts([], figures.traits)
    timers = [_time_left(content.statuses[it], turns) for it, turns in player.statuses.items()]
    depths = [
        (content.dungeons[place].name, f"depth {depth}")
        for place, depth in player.knowledge.deepest.items()
    ]
    if player.class_.plain:
        # The rest are figures that nothing in such a game changes or asks about.
        life, stats, skills = life[:4], stats[:1], []
    if player.run:
        life.append(("Turns", str(player.run.turns)))
    shooting = shooting_rows(player, figures, player.pack.worn_in("bow"))
    sections = [
        Section(rows=life),
        *schooling,
        Section("Stats", stats),
        Section("Fighting", fighting_rows(player, figures) + shooting),
        Section("Skills", skills),
        Section("Powers", timers, [f"{player.name} {clauses(gifts)}."] if gifts else []),
        Section("Deepest", depths),
    ]
    title = f"{player.name}, {player.race.name} {player.class_.name}"
    return Page(title, [section for section in sections if section.rows or section.text])
