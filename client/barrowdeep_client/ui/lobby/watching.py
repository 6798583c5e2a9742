"""Choosing a player to watch."""

from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.reading.catalogues import Catalogue
from barrowdeep_client.ui.rows import text
from barrowdeep_client.ui.wording import calling, whereabouts
from barrowdeep_protocol.replies import Who
from barrowdeep_protocol.requests import AskWho, Watch


class Watchable(Catalogue[Who]):
    title = "Watch whom?"
    when_none_known = "Nobody online allows watchers just now."

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, AskWho(), Who)

    def listed(self, reply: Who) -> list[Entry]:
        return [
            Entry(
                player.name,
                text(player.name, theme.STRONG) + text(f", {calling(player)}"),
                partial(self.ui.session.send, Watch(player.name)),
                text(whereabouts(player), theme.MUTED),
            )
            for player in reply.players
            if player.watchable
        ]
