"""Lists that the server supplies, in which each entry opens a page."""

from abc import abstractmethod
from functools import partial
from typing import Generic

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.reading.pages import Answer, ask_about_monster
from barrowdeep_client.ui.play.reading.question import Question, Reply
from barrowdeep_client.ui.rows import Row, icon, key_hints, text
from barrowdeep_client.ui.wording import ASKING, sentence_case
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.replies import Artifacts, Bestiary
from barrowdeep_protocol.requests import AskArtifacts, AskBestiary, AskStory, Request


class Catalogue(Menu, Generic[Reply]):
    when_empty = ASKING
    when_none_known = ""

    def __init__(self, ui: Ui, request: Request, answered_by: type[Reply]) -> None:
        super().__init__(ui)
        self._question = Question(ui.session, request, answered_by)
        self._entries: list[Entry] = []

    @abstractmethod
    def listed(self, reply: Reply) -> list[Entry]: ...

    def receive(self, message: ServerMessage) -> None:
        self._question.hear(message)
        if (reply := self._question.reply) is not None and reply is message:
            self._entries, self.when_empty = self.listed(reply), self.when_none_known

    def stale(self) -> bool:
        return self._question.hopeless

    def entries(self) -> list[Entry]:
        return self._entries


class MonstersMet(Catalogue[Bestiary]):
    title = "Monsters met"
    when_none_known = "You have met no monsters yet."
    width = 56

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, AskBestiary(), Bestiary)

    def listed(self, reply: Bestiary) -> list[Entry]:
        return [
            Entry(
                monster.kind,
                icon(monster.glyph, monster.colour) + text(monster.name),
                partial(ask_about_monster, self.ui, monster.kind),
                text(f"{monster.kills} slain", theme.MUTED),
            )
            for monster in reply.monsters
        ]


class KnownArtifacts(Catalogue[Artifacts]):
    title = "Known artifacts"
    when_none_known = "Nobody has identified an artifact yet."
    note_height = 4

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, AskArtifacts(), Artifacts)

    def listed(self, reply: Artifacts) -> list[Entry]:
        return [
            Entry(
                artifact.id,
                text(sentence_case(artifact.name)),
                partial(self._read_story, artifact.id),
                text(f"held by {artifact.holder}", theme.NOTICE) if artifact.holder else [],
                note=artifact.text,
            )
            for artifact in reply.known
        ]

    def hint(self, width: int) -> Row:
        story = [("letter/Enter", "its story")] if self.highlighted() else []
        return key_hints(*story, ("Esc", "close"))

    def _read_story(self, artifact: str) -> None:
        self.ui.open(Answer(self.ui, AskStory(artifact)))
