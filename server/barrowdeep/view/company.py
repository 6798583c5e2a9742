"""The parts of a frame about other players and shared time: party, trade, locker, flashes."""

from barrowdeep.rules.player import Player
from barrowdeep.view.actors import health_in
from barrowdeep.view.items import item_view
from barrowdeep.world.company.parties import members_in_play
from barrowdeep.world.company.trades import Side
from barrowdeep.world.world import World
from barrowdeep_protocol.common import Colour
from barrowdeep_protocol.frames import (
    Flash,
    Frame,
    LockerView,
    Member,
    Offer,
    PartyView,
    Proposal,
    TradeView,
)

_FLASH_COLOURS: dict[str | None, Colour] = {
    "fire": "light_red",
    "cold": "light_blue",
    "acid": "light_green",
    "poison": "green",
    "lightning": "yellow",
    "light": "yellow",
    "radiance": "yellow",
    "darkness": "dark_grey",
    "water": "blue",
    None: "white",
}
_NO_PARTY, _NO_TRADE, _NO_LOCKER = PartyView(), TradeView(), LockerView()


class Company:
    """Remembers what it has added to earlier frames."""

    def __init__(self, world: World, player: Player) -> None:
        self.world = world
        self.player = player
        self._party = _NO_PARTY
        self._as_others_see: Member | None = None
        self._trade = _NO_TRADE
        self._locker = _NO_LOCKER
        self._timers: dict[str, int] = {}
        self._pace = "normal"

    def add_to(self, frame: Frame) -> None:
        player, world = self.player, self.world
        floor = player.floor
        if floor.pace != self._pace:
            frame.pace = self._pace = floor.pace
        statuses = (player.band.in_hand if player.band else player).statuses
        if statuses or self._timers:
            labels = world.content.statuses
            timers = {
                labels[status].label: turns
                for status, turns in statuses.items()
                if not labels[status].until
            }
            if timers != self._timers:
                frame.timers = self._timers = timers
        if (player.id in world.parties or self._party.name) and (
            party := self._party_view()
        ) != self._party:
            frame.party = self._party = party
        if (world.trades or self._trade.partner) and (trade := self._trade_view()) != self._trade:
            frame.trade = self._trade = trade
        if (not floor.depth or self._locker.size) and (
            locker := self._locker_view()
        ) != self._locker:
            frame.locker = self._locker = locker
        if player.new_proposals:
            frame.proposals = [Proposal(*proposal) for proposal in player.new_proposals]
            player.new_proposals.clear()
        if player.flashes:
            frame.flashes = [
                Flash(cells, _FLASH_COLOURS.get(element, "violet"))
                for cells, element in player.flashes
            ]
            player.flashes.clear()

    def _member(self, member: Player) -> Member:
        floor, health = member.floor, health_in(10, member)
        cell = member.cell if floor is self.player.floor else None
        return Member(
            member.name, member.level, health, floor.place.name, floor.depth, cell, member.ghost
        )

    def _party_view(self) -> PartyView:
        player = self.player
        if not (party := player.party):
            return _NO_PARTY
        present = {member.id: member for member in members_in_play(self.world, party)}
        if (own := self._member(player)) != self._as_others_see:
            self._as_others_see = own
            for member in present.values():
                if member is not player:
                    member.notify()
        members = [
            self._member(present[who]) if who in present else Member(fellow.name, fellow.level)
            for who, fellow in party.members.items()
            if who != player.id
        ]
        return PartyView(party.name, party.members[party.leader].name, members)

    def _trade_view(self) -> TradeView:
        player = self.player
        if not (trade := self.world.trades.get(player)):
            return _NO_TRADE

        def offer(side: Side) -> Offer:
            return Offer(
                [item_view(player, item) for item in side.items], side.gold, side.confirmed
            )

        partner = trade.partner_of(player)
        return TradeView(
            partner.name, trade.version, offer(trade.sides[player]), offer(trade.sides[partner])
        )

    def _locker_view(self) -> LockerView:
        player = self.player
        if player.ghost or not player.floor.terrain_at(player.cell).locker:
            return _NO_LOCKER
        return LockerView(
            player.locker.capacity or 0, [item_view(player, item) for item in player.locker.items]
        )
