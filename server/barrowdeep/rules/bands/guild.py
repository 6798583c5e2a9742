"""The adventurers' guild, and the roll that it keeps for each account."""

import re

from barrowdeep.content.characters import Class
from barrowdeep.content.vocabulary import ATTRIBUTES, TALENTS
from barrowdeep.rules.bands.band import Band, band_of, house_of, member_numbered
from barrowdeep.rules.bands.companion import Companion, Recruit, is_dead
from barrowdeep.rules.characters import schooling
from barrowdeep.rules.characters.creation import bring_up, give_kit, roll_hit_points
from barrowdeep.rules.characters.schooling import Upbringing
from barrowdeep.rules.commands import performs
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.items import custody
from barrowdeep.rules.player import Player
from barrowdeep_protocol.bands import Call, Dismiss, Enrol, Muster, Rename, Shape, Train


def roll_of(player: Player) -> list[Companion]:
    """Those of the account's adventurers that this character may deal with."""
    return [
        adventurer
        for adventurer in player.realm.rolls.get(player.account_id, ())
        if adventurer.mode.economy == player.mode.economy
        and player.band
        and adventurer.race.land == player.band.continent.id
    ]


def within_reach(band: Band) -> list[Player]:
    """The members, and in a guild those on the roll too."""
    return [*band.members, *(roll_of(band.leader) if house_of(band.leader) == "guild" else ())]


def _is_endowed(band: Band) -> bool:
    """Only an account's first recruits bring gold and supplies, or calling would be a living."""
    return band.times_granted("purse") < band.continent.companions


def draft_of(band: Band) -> Recruit | None:
    """A new character finishes its own record before it calls anyone."""
    leader = band.leader
    if not band.recruit and leader.upbringing and not leader.upbringing.is_finished:
        band.recruit = Recruit(leader.name, leader.race, leader.upbringing, leader.gold)
    return band.recruit


def is_own(band: Band, recruit: Recruit) -> bool:
    return recruit.rolled is band.leader.upbringing


def professions_for(band: Band, recruit: Recruit) -> list[Class]:
    classes = band.leader.realm.content.classes
    return (
        [band.leader.class_]
        if is_own(band, recruit)
        else [classes[it] for it in recruit.race.classes]
    )


def require_finished(player: Player) -> None:
    if player.upbringing and not player.upbringing.is_finished:
        raise RefusedError(Reason.UNFINISHED)


def _in_guild(player: Player, even_carried: bool = False) -> Band:
    """A leader who is carried cannot change the band, for its life hangs on the others."""
    band = band_of(player)
    if house_of(player) != "guild":
        raise RefusedError(Reason.NO_HOUSE)
    if player.is_spent:
        raise RefusedError(Reason.GHOST)
    if player.ghost and not even_carried:
        raise RefusedError(Reason.DEAD, player.name)
    return band


def _companion(band: Band, number: int) -> Companion:
    member = member_numbered(within_reach(band), number)
    if not isinstance(member, Companion):
        raise RefusedError(Reason.NOT_THE_LEADER)
    return member


def _checked_name(band: Band, typed: str, but: Player | None = None) -> str:
    name = typed.strip()
    taken = {it.name.casefold() for it in within_reach(band) if it is not but}
    if not re.fullmatch(r"[A-Za-z][A-Za-z' -]*", name) or name.casefold() in taken:
        raise RefusedError(Reason.BAD_NAME)
    return name


def _require_room(band: Band) -> None:
    """Counting the band, so that whoever is in it can always be left on the roll."""
    if len(roll_of(band.leader)) + len(band.companions) >= band.continent.roll_size:
        raise RefusedError(Reason.ROLL_FULL)


def _put_on_roll(leader: Player, adventurer: Companion) -> None:
    leader.realm.rolls.setdefault(leader.account_id, []).append(adventurer)
    leader.realm.note_roll(leader.account_id)


def leave_on_roll(band: Band, companion: Companion) -> None:
    band.discharge(companion)
    _put_on_roll(band.leader, companion)


def disband(band: Band) -> None:
    """Every companion goes on the roll. No true artifact can, so any goes back to the pool."""
    for companion in band.companions:
        for item in companion.pack.items:
            if item.artifact:
                custody.destroy(item, companion.pack)
        leave_on_roll(band, companion)
        band.leader.tell(Fact.LEFT_ON_ROLL, text=companion.name)


def _take_from_roll(leader: Player, adventurer: Companion) -> None:
    leader.realm.rolls[leader.account_id].remove(adventurer)
    leader.realm.note_roll(leader.account_id)


def require_no_artifact(companion: Player) -> None:
    if any(item.artifact for item in companion.pack.items):
        raise RefusedError(Reason.KEEPS_ARTIFACT, companion.name)


@performs(Call, timeless=True)
def call(player: Player, command: Call) -> float:
    band, rng = _in_guild(player), player.floor.rng
    require_finished(player)
    race = player.realm.content.races.get(command.race)
    if not race or not race.heritage or race.land != band.continent.id:
        raise RefusedError(Reason.NO_CHOICE)
    _require_room(band)
    name = _checked_name(band, command.name)
    gold = band.continent.starting_gold.roll(rng) * _is_endowed(band)
    band.recruit = Recruit(name, race, schooling.roll_upbringing(rng, race.heritage), gold)
    return 0


@performs(Shape, timeless=True)
def shape(player: Player, command: Shape) -> float:
    band = band_of(player)
    if not (recruit := draft_of(band)):
        raise RefusedError(Reason.NO_MEMBER)
    rolled = recruit.rolled
    class_ = next(
        (it for it in professions_for(band, recruit) if it.id == command.profession), None
    )
    picked = [name for pick in command.picks for name in TALENTS if name == pick]
    if not class_ or len(picked) < len(command.picks) or command.bonus.keys() - {*ATTRIBUTES}:
        raise RefusedError(Reason.NO_CHOICE)
    attributes = {name: rolled.attributes[name] + command.bonus.get(name, 0) for name in ATTRIBUTES}
    spent = sum(command.bonus.values()) == rolled.points and len(picked) == rolled.picks
    if not spent or max(attributes.values()) > schooling.MOST:
        raise RefusedError(Reason.UNSPENT)
    upbringing = Upbringing(attributes, picked)
    hp_rolls = roll_hit_points(player.floor.rng, recruit.race.hit_die + class_.hit_die)
    recruit.shaped = shaped = Companion(
        player.realm,
        0,
        player.account_id,
        recruit.name,
        recruit.race,
        class_,
        upbringing,
        hp_rolls,
        player.mode,
    )
    shaped.gold = recruit.gold
    bring_up(shaped, upbringing)
    return 0


@performs(Enrol, timeless=True)
def enrol(player: Player, command: Enrol) -> float:
    band = band_of(player)
    if not (recruit := band.recruit) or not (shaped := recruit.shaped) or not shaped.upbringing:
        raise RefusedError(Reason.UNSPENT)
    if is_own(band, recruit):
        bring_up(player, shaped.upbringing)
    else:
        _require_room(_in_guild(player))
        _checked_name(band, shaped.name)
        shaped.number, shaped.gold = player.realm.new_item_id(), 0
        if is_endowed := _is_endowed(band):
            band.note_grant("purse")
            custody.pay(shaped, recruit.gold)
        give_kit(shaped, player.floor.rng, is_endowed)
        for kind in shaped.knowledge.kinds:
            player.knowledge.add(player.knowledge.kinds, kind)
        _put_on_roll(player, shaped)
        player.tell(Fact.ENROLLED, text=shaped.name)
    band.recruit = None
    player.realm.note_milestone(player)
    return 0


@performs(Muster, timeless=True)
def muster(player: Player, command: Muster) -> float:
    band = _in_guild(player)
    companion = _companion(band, command.member)
    if companion.band and not command.joins:
        require_no_artifact(companion)
        leave_on_roll(band, companion)
    elif command.joins and not companion.band:
        if len(band.companions) >= band.continent.companions:
            raise RefusedError(Reason.BAND_FULL)
        # Spells and potions find a member by its name.
        if any(it.name.casefold() == companion.name.casefold() for it in band.members):
            raise RefusedError(Reason.NAMESAKE, companion.name)
        _take_from_roll(player, companion)
        band.enlist(companion)
    return 0


@performs(Train, timeless=True)
def train(player: Player, command: Train) -> float:
    member = member_numbered(within_reach(_in_guild(player, even_carried=True)), command.member)
    if is_dead(member):
        raise RefusedError(Reason.DEAD, member.name)
    if not schooling.train(member):
        raise RefusedError(Reason.NOT_EARNED, member.name)
    member.hp, member.mana = member.max_hp, member.figures.max_mana
    player.tell(Fact.TRAINED, amount=member.level, text=member.name)
    player.realm.note_roll(player.account_id)
    return 0


@performs(Rename, timeless=True)
def rename(player: Player, command: Rename) -> float:
    band = _in_guild(player)
    companion = _companion(band, command.member)
    companion.name = _checked_name(band, command.name, but=companion)
    player.realm.note_roll(player.account_id)
    return 0


@performs(Dismiss, timeless=True)
def dismiss(player: Player, command: Dismiss) -> float:
    band = _in_guild(player)
    companion = _companion(band, command.member)
    for item in companion.pack.items:
        custody.destroy(item, companion.pack)
    custody.pay(companion, -companion.gold)
    if companion.band:
        band.discharge(companion)
    else:
        _take_from_roll(player, companion)
    player.tell(Fact.DISMISSED, text=companion.name)
    return 0
