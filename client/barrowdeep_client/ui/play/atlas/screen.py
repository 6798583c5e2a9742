"""Asks for the atlas, and shows whichever of its pages is wanted."""

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.mode import Mode, Ui
from barrowdeep_client.ui.play.atlas.dungeon_list import DungeonList
from barrowdeep_client.ui.play.atlas.world_map import WorldMap
from barrowdeep_client.ui.play.reading.question import Question
from barrowdeep_client.ui.rows import Box, Row, key_hints, text
from barrowdeep_client.ui.wording import ASKING
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.frames import Frame
from barrowdeep_protocol.replies import Atlas
from barrowdeep_protocol.requests import AskAtlas


class AtlasScreen(Mode):
    covers_log = True

    def __init__(self, ui: Ui, *, dungeons_first: bool) -> None:
        super().__init__(ui)
        self._question = Question(ui.session, AskAtlas(), Atlas)
        self._pages: list[Mode] = []
        self._at_dungeons = dungeons_first

    def receive(self, message: ServerMessage) -> None:
        self._question.hear(message)
        if isinstance(message, Atlas):
            self._pages = [WorldMap(self.ui, message), DungeonList(self.ui, message)]
        elif isinstance(message, Frame) and message.floor is not None:
            self._question.ask()

    def stale(self) -> bool:
        return self._question.hopeless

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key in ("tab", "shift+tab"):
            self._at_dungeons = not self._at_dungeons
        elif page := self._page:
            page.press(key)

    def scroll(self, rows: int) -> None:
        if page := self._page:
            page.scroll(rows)

    def box(self, width: int, height: int) -> Box | None:
        if page := self._page:
            return page.box(width, height)
        return Box("", min(width, len(ASKING)), [text(ASKING, theme.MUTED)])

    def hint(self, width: int) -> Row:
        return page.hint(width) if (page := self._page) else key_hints(("Esc", "close"))

    @property
    def _page(self) -> Mode | None:
        return self._pages[self._at_dungeons] if self._pages else None
