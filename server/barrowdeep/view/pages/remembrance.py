"""The character dump and the ladder."""

from collections.abc import Sequence

from barrowdeep.content.catalogue import Content
from barrowdeep.content.grammar import capital
from barrowdeep.rules.bands.companion import number_of
from barrowdeep.rules.bands.guild import within_reach
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.view.items import full_name
from barrowdeep.view.pages.sheet import character_sheet
from barrowdeep.world.summary import Summary
from barrowdeep_protocol.replies import Page, Section


def dump(player: Player, pack: Sequence[Item], ending: str | None = None) -> Page:
    """`pack` is given, since the dead have dropped theirs."""
    sheet, content, where = character_sheet(player), player.realm.content, player.position()
    place = content.places[where.place].name + (f", depth {where.depth}" if where.depth else "")
    facts = [
        ("Mode", player.mode.name),
        ("Place", place),
        *([("Ended by", ending)] if ending else []),
    ]
    worn = [
        (capital(item.worn.replace("_", " ")), full_name(player, item))
        for item in pack
        if item.worn
    ]
    slain = sorted(
        content.monsters[kind].name for kind in player.knowledge.slain if kind in content.monsters
    )
    kills = sum(lore.kills for lore in player.knowledge.lore.values())
    sections = [
        Section(rows=facts),
        # What the dead could do with their bare hands is of no interest.
        *(
            section
            for section in sheet.sections
            if not ending or section.heading in ("", "Stats", "Deepest")
        ),
        Section("Worn", worn),
        Section("Carried", text=[full_name(player, item) for item in pack if not item.worn]),
        Section("Kills", [("In all", str(kills))], [", ".join(slain)] if slain else []),
    ]
    return Page(sheet.title, [section for section in sections if section.rows or section.text])


def ladder(content: Content, ranked: Sequence[tuple[Summary, int]]) -> Page:
    rows = []
    for place, (entry, score) in enumerate(ranked, 1):
        race, class_ = content.races[entry.race], content.classes[entry.class_]
        what = f"level {entry.level} {race.name} {class_.name}"
        notes = ", ".join(filter(None, (f"{score:,}", what, entry.honour, entry.fate)))
        rows.append((f"{place}. {entry.name}", notes))
    return Page(
        "The ladder", [Section(rows=rows, text=[] if rows else ["Nobody has earned a place yet."])]
    )


def review(leader: Player, number: int) -> Page | None:
    """The sheet and belongings of an adventurer in the band, or on the roll of this guild."""
    for member in within_reach(leader.band) if leader.band else ():
        if number_of(member) == number:
            page = character_sheet(member)
            items = [full_name(leader, it) + " (worn)" * bool(it.worn) for it in member.pack.items]
            page.sections.append(Section("Belongings", text=items or ["Nothing."]))
            return page
    return None
