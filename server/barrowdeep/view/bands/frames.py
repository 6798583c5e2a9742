"""The parts of a frame about the band, and the house it stands in."""

from barrowdeep.content.characters import Class
from barrowdeep.content.vocabulary import ATTRIBUTES, TALENTS
from barrowdeep.rules.bands import cards, guild
from barrowdeep.rules.bands.band import Band, house_of
from barrowdeep.rules.bands.cards import Game
from barrowdeep.rules.bands.companion import Recruit, is_dead, number_of
from barrowdeep.rules.characters.schooling import may_train, talent
from barrowdeep.rules.player import Player
from barrowdeep.view.bands.records import TALENT_WORDS, record_of
from barrowdeep.view.items import full_name
from barrowdeep_protocol.bands import (
    Adventurer,
    BandView,
    Cards,
    Draft,
    Holdings,
    HouseView,
    Option,
)
from barrowdeep_protocol.frames import Frame

_NO_BAND, _NO_HOUSE = BandView(), HouseView()
_FACES = {cards.ACE: "A", 11: "J", 12: "Q", cards.KING: "K"}


class BandWatch:
    """Remembers what it has added to earlier frames."""

    def __init__(self, leader: Player) -> None:
        self.leader = leader
        self.is_showing = False
        self._band = _NO_BAND
        self._house = _NO_HOUSE
        self._holdings: dict[Player, tuple[object, Holdings]] = {}

    def add_to(self, frame: Frame) -> None:
        band = self.leader.band
        self.is_showing = band is not None
        if (view := _band_view(band) if band else _NO_BAND) != self._band:
            frame.band = self._band = view
        if (house := self._house_view(band) if band else _NO_HOUSE) != self._house:
            frame.house = self._house = house

    def _house_view(self, band: Band) -> HouseView:
        leader = self.leader
        view = HouseView(house_of(leader))
        if not band.in_battle:
            self._holdings = {it: self._holdings_of(it) for it in guild.within_reach(band)}
            view.holdings = [holdings for _, holdings in self._holdings.values()]
        if recruit := guild.draft_of(band):
            view.draft = _draft(band, recruit)
        if view.kind == "guild":
            view.roll = [_adventurer(band, it) for it in guild.roll_of(leader)]
            view.races = [
                Option(race.id, race.name, race.description)
                for race in leader.realm.content.races.values()
                if race.land == band.continent.id
            ]
        elif view.kind == "gambling":
            view.greatest_stake = band.continent.greatest_stake
            view.cards = _cards(band.game) if band.game else None
        return view

    def _holdings_of(self, member: Player) -> tuple[object, Holdings]:
        inputs = (member.pack.items, member.gold, len(self.leader.knowledge.kinds))
        if (before := self._holdings.get(member)) and before[0] == inputs:
            return before
        items = [
            (item.id, full_name(self.leader, item) + " (worn)" * bool(item.worn), item.count)
            for item in member.pack.items
        ]
        return inputs, Holdings(number_of(member), member.gold, items)


def _adventurer(band: Band, member: Player) -> Adventurer:
    statuses = member.realm.content.statuses
    dead = is_dead(member)
    return Adventurer(
        number_of(member),
        member.name,
        f"{member.race.name} {member.class_.name}",
        member.class_.titles[member.level - 1],
        member.level,
        0 if dead else max(0, member.hp),
        member.max_hp,
        member.mana,
        member.figures.max_mana,
        band.stance_of(member),
        dead,
        may_train(member),
        [statuses[status].label for status in member.statuses if not statuses[status].good],
        talent(member, "identifying"),
        talent(member, "runes"),
    )


def _band_view(band: Band) -> BandView:
    return BandView(
        [_adventurer(band, member) for member in band.members],
        number_of(band.in_hand),
        band.formation,
        list(band.continent.formations),
        band.takes_turns,
        band.in_battle,
        band.leader.present and "battlefield" in band.leader.floor.laws,
        band.mapping,
    )


def _profession(class_: Class) -> Option:
    return Option(class_.id, class_.name, class_.description)


def _draft(band: Band, recruit: Recruit) -> Draft:
    rolled = recruit.rolled
    return Draft(
        recruit.name,
        recruit.race.name,
        {str(name): rolled.attributes[name] for name in ATTRIBUTES},
        rolled.points,
        rolled.picks,
        [_profession(class_) for class_ in guild.professions_for(band, recruit)],
        [Option(name, *TALENT_WORDS[name]) for name in TALENTS],
        record_of(recruit.shaped) if recruit.shaped else [],
        guild.is_own(band, recruit),
    )


def _cards(game: Game) -> Cards:
    shown = game.dealer if game.outcome else game.dealer[:1]
    hand, dealer = ([_FACES.get(card, str(card)) for card in it] for it in (game.hand, shown))
    return Cards(game.stake, hand, cards.total(game.hand), dealer, cards.total(shown), game.outcome)
