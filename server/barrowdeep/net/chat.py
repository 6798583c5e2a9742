"""Who hears what is said."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

import msgspec

from barrowdeep.accounts.names import RefusalError
from barrowdeep.rules.player import Player
from barrowdeep.world.company.manners import in_play
from barrowdeep.world.company.parties import members_in_play
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.replies import Chat
from barrowdeep_protocol.requests import Say

if TYPE_CHECKING:
    from barrowdeep.net.host import Host

_REMEMBERED = 20


class Talk:
    """Nothing said is saved or logged. Watchers hear only what the whole world does."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._recent: deque[Chat] = deque(maxlen=_REMEMBERED)

    def history_for(self, player: Player) -> list[Chat]:
        return [
            msgspec.structs.replace(chat, old=True)
            for chat in self._recent
            if chat.speaker not in player.ignoring
        ]

    def announce(self, chat: Chat, remembered: bool = True) -> None:
        if remembered:
            self._recent.append(chat)
        data = encode(chat)
        for seat in list(self.host.seats.values()):
            if chat.speaker not in seat.player.ignoring:
                seat.send_to_all(data)

    def say(self, speaker: Player, text: str, request: Say) -> None:
        world, to = self.host.world, None
        if request.channel == "world":
            self.announce(Chat(text, speaker.name))
            return
        if request.channel == "floor":
            hearers = list(speaker.floor.players)
        elif request.channel == "party":
            if not speaker.party:
                raise RefusalError("You are in no party.")
            hearers = members_in_play(world, speaker.party)
        elif (listener := in_play(world, request.to or "")) and listener in self.host.seats:
            hearers, to = list({speaker: None, listener: None}), listener.name
        else:
            raise RefusalError("Nobody of that name is playing.")
        for hearer in hearers:
            if (seat := self.host.seats.get(hearer)) and speaker.name not in hearer.ignoring:
                seat.session.send(Chat(text, speaker.name, request.channel, to))
