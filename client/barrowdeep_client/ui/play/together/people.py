"""Other players: choosing one, and what can be done with them."""

from collections.abc import Callable
from functools import partial

from barrowdeep_client.ui import theme
from barrowdeep_client.ui.keys import key_for
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.reading.question import Question
from barrowdeep_client.ui.play.together.chat import ChatLine
from barrowdeep_client.ui.rows import Row, text, wrap
from barrowdeep_client.ui.wording import bearing, whereabouts
from barrowdeep_protocol import social
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.commands import Command
from barrowdeep_protocol.replies import Who
from barrowdeep_protocol.requests import AskWho, TurnAway


class PlayerPicker(Menu):
    """Those in view, nearest first, then everyone else online."""

    when_empty = "Nobody else is online."
    width = 60

    def __init__(
        self, ui: Ui, title: str, answer: Callable[[str], None], also: tuple[str, ...] = ()
    ) -> None:
        super().__init__(ui)
        self.title, self._answer, self._also = title, answer, also
        self._far: dict[str, Entry] = {}
        """Made only when it changes, for there may be thousands."""
        self._who = Question(ui.session, AskWho(), Who)
        self._list_the_far()

    def receive(self, message: ServerMessage) -> None:
        self._who.hear(message)
        if isinstance(message, Who) or self._ignoring != self._listed_ignoring:
            self._list_the_far()

    def entries(self) -> list[Entry]:
        state = self.state
        near = {
            actor.name: self._entry(actor.name, f"in view, {bearing(state, actor.cell)}")
            for actor in sorted(state.actors.values(), key=lambda it: state.distance(it.cell))
            if actor.kind is None and not actor.companion
        }
        return [*near.values(), *(it for name, it in self._far.items() if name not in near)]

    @property
    def _ignoring(self) -> list[str]:
        return self.state.status.ignoring if self.state.status else []

    def _list_the_far(self) -> None:
        online = self._who.reply.players if self._who.reply else []
        places = {it.name: f"level {it.level}, {whereabouts(it)}" for it in online}
        places |= {name: "" for name in self._also if name not in places}
        places.pop(self.state.character, None)
        self._far = {name: self._entry(name, place) for name, place in places.items()}
        self._listed_ignoring = self._ignoring

    def _entry(self, name: str, place: str) -> Entry:
        ignored = text(" (ignored)", theme.WARNING) if name in self._ignoring else []
        label = text(name, theme.STRONG) + ignored
        return Entry(name, label, partial(self._answer, name), text(place, theme.MUTED))


def pick_person(ui: Ui) -> Menu:
    ignored = tuple(ui.state.status.ignoring) if ui.state.status else ()
    return PlayerPicker(ui, "Other players", lambda name: ui.open(PersonMenu(ui, name)), ignored)


class PersonMenu(Menu):
    width = 44

    def __init__(self, ui: Ui, name: str) -> None:
        super().__init__(ui)
        self.title = self._name = name

    def entries(self) -> list[Entry]:
        ui, name, party, status = self.ui, self._name, self.state.party, self.state.status
        ignored = status is not None and name in status.ignoring
        offers: list[tuple[str, str, Command]] = [("t", "Trade", social.OpenTrade(name))]
        if party is None or all(member.name != name for member in party.members):
            offers.append(("i", "Invite to your party", social.Invite(name)))
        elif party.leader == self.state.character:
            offers.append(("k", "Kick from the party", social.Kick(name)))
        offers.append(
            ("x", "Stop ignoring" if ignored else "Ignore", social.Ignore(name, not ignored))
        )
        return [
            Entry("m", text("Send a private message"), self._write, letter="m"),
            *(
                Entry(letter, text(label), partial(ui.act, command), letter=letter)
                for letter, label, command in offers
            ),
        ]

    def _write(self) -> None:
        self.ui.back_to_map()
        self.ui.open(ChatLine(self.ui, self._name))


class WatcherList(Menu):
    title = "Watchers"
    width = 54

    def heading(self, width: int) -> list[Row]:
        now = "Others may watch you." if self._allowed else "Nobody may watch you."
        return wrap(f"{now} A watcher sees all that you see.", width, theme.MUTED)

    def entries(self) -> list[Entry]:
        send = self.ui.session.send
        switch = "Stop allowing watchers" if self._allowed else "Allow watchers"
        return [
            Entry(
                0, text(switch), partial(send, social.AllowWatchers(not self._allowed)), letter="w"
            ),
            *(
                Entry(account, text(f"Turn away {account}"), partial(send, TurnAway(account)))
                for account in self.state.watchers
            ),
        ]

    @property
    def _allowed(self) -> bool:
        return self.state.status is not None and self.state.status.watchable


def answer_proposal(ui: Ui, *, accept: bool) -> None:
    """The oldest is the one on the screen, so a newer cannot slip in under the key."""
    if not (proposals := ui.state.proposals):
        ui.log.add(f"Nobody is asking you anything. {key_for('party')} invites others.", "notice")
        return
    proposal = proposals[0]
    ui.state.dismiss(proposal)
    if accept:
        ui.act((social.JoinParty if proposal.kind == "party" else social.OpenTrade)(proposal.by))
