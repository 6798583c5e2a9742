"""Every dungeon, with all that is known of the highlighted one beneath."""

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.atlas.travel import obstacle
from barrowdeep_client.ui.reader import Reader
from barrowdeep_client.ui.rows import Box, Row, fit, key_hints, rule, spread, text, wrap
from barrowdeep_client.ui.wording import sentence_case
from barrowdeep_protocol.commands import Travel
from barrowdeep_protocol.replies import Atlas, DungeonEntry

FACTS_HEIGHT = 11
SHORTEST_LIST = 4
BOSS_WIDTH = 34
LABEL_WIDTH = 9
TREASURE, CONQUERED, REACHABLE = "*", "✓", "»"


class DungeonList(Menu):
    """A letter only highlights: reading about a dungeon must not send the character there."""

    title = "Dungeons"
    width = 90

    def __init__(self, ui: Ui, atlas: Atlas) -> None:
        super().__init__(ui)
        self._dungeons = {dungeon.id: dungeon for dungeon in atlas.dungeons}
        self._roomy = False

    def entries(self) -> list[Entry]:
        return [
            Entry(each.id, text(each.name), lambda: None, self._columns(each))
            for each in self._dungeons.values()
        ]

    def press(self, key: str) -> None:
        if key == "enter" and (goal := self._goal()):
            self.ui.act(Travel(goal.id))
        elif key == "?" and (dungeon := self._dungeon()):
            self.ui.open(DungeonFacts(self.ui, dungeon))
        else:
            super().press(key)

    def box(self, width: int, height: int) -> Box:
        width = min(width, self.width)
        self._roomy = width == self.width
        facts_height = max(0, min(FACTS_HEIGHT, height - SHORTEST_LIST - 2))
        list_height = height - facts_height - 2
        dungeon = self._dungeon()
        facts = _facts(self.state, dungeon, width) if dungeon else []
        titles = text(f"{'Boss':{BOSS_WIDTH}}" * self._roomy + " Depths Lvl    ", theme.MUTED)
        scrollbar_width = 2 if len(self._dungeons) > list_height else 0
        rows = [
            spread([], titles, width - scrollbar_width),
            *self.list_rows(width, list_height),
            rule(width),
            *(facts + [Row()] * facts_height)[:facts_height],
        ]
        legend = key_hints((TREASURE, "artifact"), (CONQUERED, "conquered"), (REACHABLE, "visited"))
        return Box(self.title, width, rows[:height], legend)

    def hint(self, width: int) -> Row:
        travel = [("Enter", "travel")] if self._goal() else []
        return key_hints(*travel, ("?", "details"), ("Tab", "map"), ("Esc", "close"))

    def _columns(self, dungeon: DungeonEntry) -> Row:
        boss = text(sentence_case(dungeon.boss or ""), theme.MUTED)
        to_be_had = dungeon.artifact and not dungeon.artifact_taken
        return [
            *(fit(boss, BOSS_WIDTH) if self._roomy else []),
            *text(f"{_depths(dungeon):>7} {dungeon.advised_level:>3} "),
            *text(TREASURE if to_be_had else " ", theme.GOLD),
            *text(CONQUERED if dungeon.conquered else " ", theme.GOOD),
            *text(REACHABLE if dungeon.reachable else " ", theme.NOTICE),
        ]

    def _dungeon(self) -> DungeonEntry | None:
        entry = self.highlighted()
        return self._dungeons[str(entry.identity)] if entry else None

    def _goal(self) -> DungeonEntry | None:
        dungeon = self._dungeon()
        return dungeon if dungeon and not obstacle(self.state, visited=dungeon.reachable) else None


class DungeonFacts(Reader):
    """For a window too small to hold them beneath the list."""

    def __init__(self, ui: Ui, dungeon: DungeonEntry) -> None:
        super().__init__(ui)
        self._dungeon = dungeon
        self.title = dungeon.name

    def rows(self, width: int) -> list[Row]:
        dungeon = self._dungeon
        summary = f"{_depths(dungeon)}, advised level {dungeon.advised_level}"
        return _fact("Depths", summary, width) + _facts(self.state, dungeon, width)


def _depths(dungeon: DungeonEntry) -> str:
    first, last = dungeon.first_depth, dungeon.last_depth
    return str(first) if first == last else f"{first}-{last}"


def _fact(label: str, words: str, width: int) -> list[Row]:
    lead = text(f"{label:{LABEL_WIDTH}}", theme.MUTED)
    return wrap(sentence_case(words), width, lead=lead) if words else []


def _facts(state: GameState, dungeon: DungeonEntry, width: int) -> list[Row]:
    prospect = "already found" if dungeon.artifact_taken else "still to be had"
    progress = [
        *(["conquered"] if dungeon.conquered else []),
        f"deepest {dungeon.deepest}" if dungeon.deepest else "never entered",
        obstacle(state, visited=dungeon.reachable) or "can travel there",
    ]
    return [
        *_fact("Lies", dungeon.where, width),
        *_fact("Boss", dungeon.boss or "", width),
        *_fact("Artifact", f"{dungeon.artifact}: {prospect}" if dungeon.artifact else "", width),
        *_fact("Laws", ", ".join(dungeon.laws), width),
        *_fact("You", "; ".join(progress), width),
        *wrap(dungeon.text, width),
    ]
