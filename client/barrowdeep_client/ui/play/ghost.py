"""What a ghost can do about being one."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.reading.question import Question
from barrowdeep_client.ui.play.surroundings import walk_to
from barrowdeep_client.ui.rows import Row, text, wrap
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.commands import Drift, Travel
from barrowdeep_protocol.replies import Atlas
from barrowdeep_protocol.requests import AskAtlas

ADVICE = "Walk into a town's temple to live again, or wait for a friend who can raise you."


class GhostMenu(Menu):
    title = "You are a ghost"
    width = 54

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._atlas = Question(ui.session, AskAtlas(), Atlas)
        state = self.state
        self._temple = next(
            (c for c in state.landmarks() if "temple" in state.terrain_at(c).name.casefold()), None
        )

    def receive(self, message: ServerMessage) -> None:
        self._atlas.hear(message)

    def stale(self) -> bool:
        return not self.state.ghost

    def heading(self, width: int) -> list[Row]:
        return wrap(ADVICE, width, theme.NOTICE)

    def entries(self) -> list[Entry]:
        ui, floor = self.ui, self.state.floor
        entries = [Entry(0, text("Wait here for a friend"), self.close, letter="w")]
        if self._temple is not None:
            go = partial(walk_to, ui, self._temple)
            entries.insert(0, Entry(1, text("Go to the temple"), go, letter="t"))
        if not self.state.on_surface:
            back, onward = partial(ui.act, Drift()), partial(ui.act, Drift(onward=True))
            entries.append(Entry(2, text("Drift a floor towards the surface"), back, letter="u"))
            entries.append(Entry(3, text("Drift a floor further in"), onward, letter="d"))
        if atlas := self._atlas.reply:
            dungeons = {dungeon.id for dungeon in atlas.dungeons}
            entries += [
                Entry(site.place, text(f"Go to {site.name}"), partial(ui.act, Travel(site.place)))
                for site in atlas.sites
                if site.visited and site.place not in dungeons
                if not (floor and floor.place == site.place)
            ]
        return entries
