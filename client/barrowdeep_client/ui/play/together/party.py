"""The party's screen, and doing an ally good."""

from functools import partial

from msgspec.structs import replace

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.editor import LineEditor
from barrowdeep_client.ui.menu import Entry, Menu
from barrowdeep_client.ui.mode import Ui
from barrowdeep_client.ui.play.belongings.item_lists import carried, item_entry
from barrowdeep_client.ui.play.prompts import Confirmation, TextPrompt
from barrowdeep_client.ui.play.together.people import PersonMenu, PlayerPicker
from barrowdeep_client.ui.rows import Row, text, wrap
from barrowdeep_client.ui.wording import member_health, member_place
from barrowdeep_protocol import social
from barrowdeep_protocol.commands import Cast, Invoke, Use
from barrowdeep_protocol.frames import ActorView

MAX_PARTY_NAME = 24


class PartyMenu(Menu):
    title = "Party"
    width = 60

    def heading(self, width: int) -> list[Row]:
        if party := self.state.party:
            return wrap(f"{party.name}, led by {party.leader}", width, theme.STRONG)
        return wrap("You are in no party. Invite someone to found one.", width, theme.MUTED)

    def entries(self) -> list[Entry]:
        ui, party = self.ui, self.state.party
        entries = [Entry(0, text("Invite a player"), self._invite, letter="i")]
        if party is None:
            return entries
        if party.leader == self.state.character:
            entries.append(Entry(1, text("Name the party"), self._name, letter="n"))
        entries.append(Entry(2, text("Leave the party"), self._leave, letter="l"))
        return entries + [
            Entry(
                member.name,
                text(member.name, theme.STRONG) + text(f", level {member.level}"),
                partial(ui.open, PersonMenu(ui, member.name)),
                text(f"{member_health(member)}  {member_place(self.state, member)}", theme.MUTED),
            )
            for member in party.members
        ]

    def _invite(self) -> None:
        ui = self.ui
        ui.open(PlayerPicker(ui, "Invite whom?", lambda name: ui.act(social.Invite(name))))

    def _name(self) -> None:
        def name(words: str) -> None:
            if words:
                self.ui.session.send(social.NameParty(words))

        self.ui.open(TextPrompt(self.ui, "Name the party:", LineEditor(MAX_PARTY_NAME), name))

    def _leave(self) -> None:
        ui, party = self.ui, self.state.party
        leave = partial(ui.act, social.LeaveParty())
        if party and party.members and party.leader == self.state.character:
            warning = "You lead it, so it will end for everyone."
            ui.open(Confirmation(ui, "Leave the party?", warning, "Leave it", leave))
        else:
            leave()


def _others(state: GameState) -> list[ActorView]:
    """Allies first, and the worst hurt first among them."""
    players = (actor for actor in state.actors.values() if actor.kind is None)
    return sorted(players, key=lambda actor: (not actor.ally, not actor.ghost, actor.health))


def offer_aid(ui: Ui) -> None:
    menu = AidMenu(ui)
    if not _others(ui.state):
        ui.log.add("No other player is in view.", "notice")
    elif not menu.entries():
        ui.log.add("You have nothing that can be used on someone else.", "notice")
    else:
        ui.open(menu)


class AidMenu(Menu):
    title = "Use what on a friend?"

    def corner(self) -> Row:
        return text(", ".join(actor.name for actor in _others(self.state)[:3]), theme.MUTED)

    def entries(self) -> list[Entry]:
        state = self.state
        return [
            *(
                Entry(
                    spell.id,
                    text(spell.name),
                    partial(self._give, Cast(spell.id)),
                    text(f"{spell.mana} mana", theme.MUTED),
                )
                for spell in state.spells
                if spell.shareable and spell.state == "known" and spell.mana <= state.vitals.mana
            ),
            *(
                item_entry(self.ui, item, partial(self._give, Use(item.id)))
                for item in carried(state)
                if item.shareable
            ),
        ]

    def _give(self, command: Invoke) -> None:
        others = _others(self.state)
        if len(others) == 1:
            self.ui.act(replace(command, ally=others[0].name))
        else:
            self.ui.open(Recipients(self.ui, command))


class Recipients(Menu):
    title = "On whom?"
    when_empty = "No other player is in view."
    width = 44

    def __init__(self, ui: Ui, command: Invoke) -> None:
        super().__init__(ui)
        self._command = command

    def entries(self) -> list[Entry]:
        return [
            Entry(
                actor.id,
                text(actor.name + " (ally)" * actor.ally),
                partial(self.ui.act, replace(self._command, ally=actor.name)),
                text("ghost" if actor.ghost else f"{actor.health * 10}%", theme.MUTED),
            )
            for actor in _others(self.state)
        ]
