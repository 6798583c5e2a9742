"""Pages about adventurers and their quest."""

from barrowdeep.content.grammar import capital
from barrowdeep.content.vocabulary import ATTRIBUTES, TALENTS, Talent
from barrowdeep.rules.characters.schooling import MOST, talent
from barrowdeep.rules.player import Player
from barrowdeep_protocol.replies import Page, Section

TALENT_WORDS: dict[Talent, tuple[str, str]] = {
    "locks": ("Picking Locks", "Opens locked doors and chests."),
    "traps": ("Disarming Traps", "Makes chests and floors safe."),
    "gambling": ("Gambling", "The chance that a tie at blackjack returns the stake."),
    "trading": ("Trading", "Wins better prices."),
    "unarmed": ("Fighting Unarmed", "To hit and to hurt with bare hands."),
    "arms": ("Handheld Arms", "To hit with sword, axe, dagger, staff or mace."),
    "bows": ("Shooting Bows", "To hit with a bow."),
    "identifying": ("Identifying Items", "The chance of making out what a find is."),
    "runes": ("Reading Runes", "The chance of making a found scroll usable."),
}


def schooling_sections(player: Player) -> list[Section]:
    if not (upbringing := player.upbringing):
        return []
    attributes = [(capital(name), str(upbringing.attributes[name])) for name in ATTRIBUTES]
    talents = [(TALENT_WORDS[name][0], str(talent(player, name))) for name in TALENTS]
    resistance = ("Magic resistance", f"{player.figures.magic_resistance}%")
    return [Section("Attributes", attributes), Section("Talents", [*talents, resistance])]


def record_of(player: Player) -> list[tuple[str, str]]:
    """For a recruit, who has no weapon in hand yet."""
    offence = max(talent(player, "arms"), talent(player, "unarmed")) + 3 * player.figures.to_hit
    defence = 10 + 3 * player.ac + player.figures.save // 3
    return [
        *(row for section in schooling_sections(player) for row in section.rows),
        ("Offence", str(max(1, min(MOST, offence)))),
        ("Defence", str(max(1, min(MOST, defence)))),
        ("Hit points", str(player.max_hp)),
        ("Spell points", str(player.figures.max_mana)),
        ("Gold", str(player.gold)),
    ]


def quest_page(player: Player) -> Page | None:
    if not (band := player.band) or not (quest := band.continent.quest):
        return None
    content, lacking = player.realm.content, band.lacking_relics()
    won = quest.villain in player.knowledge.slain

    def state(relic: str) -> str:
        if relic in lacking:
            return next(f"in {it.name}" for it in content.dungeons.values() if it.artifact == relic)
        return "its echo is with you" if relic in band.echoes else "carried"

    rows = [(content.artifacts[relic].name, state(relic)) for relic in quest.relics]
    villain = f"in {content.bosses[quest.villain].name}"
    if won:
        villain = f"slain: go back to {content.towns[band.continent.start_town].name}"
    paid = band.times_granted("bounty")
    rows += [
        (content.monsters[quest.villain].name, villain),
        ("The bounty", "paid" if paid else f"{quest.bounty:,} gold"),
    ]
    hints = [f"{it.passage.hint}." for it in content.terrain.values() if it.passage]
    return Page(
        quest.name, [Section(text=[quest.commission]), Section(rows=rows), Section(text=hints)]
    )
