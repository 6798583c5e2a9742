"""What players and watchers ask for, other than commands: chat, questions and leaving."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING, get_args

from barrowdeep.net import limits
from barrowdeep.net.answers import Question, answer, story_of
from barrowdeep.net.seat import Seat
from barrowdeep.view.lobby import who
from barrowdeep_protocol import requests
from barrowdeep_protocol.bands import Call, Rename
from barrowdeep_protocol.codec import GameCommand
from barrowdeep_protocol.commands import Inscribe
from barrowdeep_protocol.common import Message
from barrowdeep_protocol.social import NameParty
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.net.session import Session

PUBLIC_QUESTIONS = (requests.AskWho, requests.AskLadder, requests.AskRuns)
"""These need only a login."""

_Naming = NameParty | Inscribe | Call | Rename
"""Commands whose text other players come to see."""

WORDLESS_COMMANDS = frozenset(get_args(GameCommand)) - {*get_args(_Naming)}
"""These go straight to the world, with no look at the mutes."""


def serve_player(session: Session, seat: Seat, request: requests.Request) -> None:
    if isinstance(request, requests.Say):
        _say(session, seat, request)
    elif isinstance(request, _Naming):
        _name(session, seat, request)
    elif isinstance(request, requests.TurnAway):
        seat.audience.turn_away(request.account)
    elif isinstance(request, requests.Leave):
        session.return_to_lobby()
    elif not isinstance(request, Question | requests.AskStory):
        session.refuse("out_of_turn", "Leave this character first.")
    elif not session.link.allowance.take(limits.QUESTION_COST):
        session.refuse("too_fast", "You are asking too fast.")
    elif isinstance(request, requests.AskStory):
        session.begin(_send_when_read(session, story_of(session.keeper, request.artifact)))
    elif reply := answer(session.host.world, seat.player, request):
        session.send(reply)
    else:
        session.refuse("refused", "You know nothing of that.")


def _say(session: Session, seat: Seat, request: requests.Say) -> None:
    if mute := session.keeper.accounts.sanctions.on("mute", seat.player.account_id):
        session.refuse("refused", mute.sentence)
    elif not (text := printable(request.text).strip()):
        session.refuse("refused", "There is nothing in that to say.")
    elif session.gate.chat_allowances[seat.player.account_id].take():
        session.host.talk.say(seat.player, text, request)
    else:
        session.refuse("too_fast", "You are talking too fast.")


def _name(session: Session, seat: Seat, command: _Naming) -> None:
    mute = session.keeper.accounts.sanctions.on("mute", seat.player.account_id)
    only_erases = isinstance(command, Inscribe) and not command.text
    if mute and not only_erases:
        session.refuse("refused", mute.sentence)
        # A client waits for every command to be acknowledged.
        seat.player.last_seq = command.seq
        seat.show()
    else:
        session.host.command(seat, command)


def serve_watcher(session: Session, request: requests.Request) -> None:
    if isinstance(request, requests.Leave):
        session.return_to_lobby()
    else:
        session.refuse("out_of_turn", "You are only watching.")


def answer_anyone(session: Session, request: requests.Request) -> None:
    reader = session.host.rankings.get(type(request))
    if not session.link.allowance.take(limits.LADDER_COST if reader else limits.QUESTION_COST):
        session.refuse("too_fast", "You are asking too fast.")
    elif reader:
        session.begin(_send_when_read(session, reader.get()))
    else:
        session.send(who(session.host.world))


async def _send_when_read(session: Session, reading: Awaitable[Message]) -> None:
    session.send(await reading)
