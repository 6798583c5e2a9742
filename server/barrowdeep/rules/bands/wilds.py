"""A band on the surface: barriers, ambushes, camps, retreats and the ship home."""

from barrowdeep.content.characters import Status
from barrowdeep.content.dice import one_in, percent
from barrowdeep.content.places import Place
from barrowdeep.rules.bands.band import Band, band_of
from barrowdeep.rules.bands.guild import is_own, require_finished, require_no_artifact
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import ByAmbush, ByStairs
from barrowdeep.rules.statuses import cure


def note_step(band: Band) -> None:
    """Call when the band has come to a square of the surface."""
    leader = band.leader
    floor = leader.floor
    band.keep_together()
    if not (band.recruit and is_own(band, band.recruit)):
        band.recruit = None
    ambush = floor.terrain_at(leader.cell).ambush
    if ambush and not leader.is_spent and one_in(floor.rng, ambush.one_in):
        y, x = divmod(leader.cell, floor.grid.width)
        band.waylaid_at = x, y
        floor.depart(leader, ByAmbush(ambush))


def make_camp(band: Band) -> float:
    """On the surface a whole rest is over at once. In the wild it may be broken into."""
    leader = band.leader
    require_need_of_rest(band)
    note_step(band)
    if leader.present:
        statuses = leader.floor.content.statuses
        for member in band.living():
            for status in [it for it in member.statuses if _wears_off(statuses[it])]:
                cure(member, status)
            member.mana = member.figures.max_mana
            if "never_mends" not in member.traits:
                member.heal(member.max_hp)
        leader.tell(Fact.CAMPED)
    return 1


def _wears_off(status: Status) -> bool:
    return not status.good and status.until != "cured"


def require_need_of_rest(band: Band) -> None:
    if not any(map(_needs_rest, band.living())):
        if sick := next((it for it in band.living() if it.hp < it.max_hp), None):
            raise RefusedError(Reason.UNMENDING, sick.name)
        raise RefusedError(Reason.UNHURT)


def _needs_rest(member: Player) -> bool:
    statuses = member.realm.content.statuses
    return (
        (member.hp < member.max_hp and "never_mends" not in member.traits)
        or member.mana < member.figures.max_mana
        or any(_wears_off(statuses[status]) for status in member.statuses)
    )


def retreat(player: Player) -> float:
    """Sure to work once every enemy is dead, held or driven off."""
    floor, band = player.floor, band_of(player)
    pressed = any(it.traits.isdisjoint(("afraid", "paralysed")) for it in floor.monsters)
    if pressed and not percent(floor.rng, band.continent.retreat_percent):
        player.tell(Fact.RETREAT_FAILED)
        return 1
    if floor.monsters:
        band.leader.tell(Fact.RETREATED)
    floor.depart(player, ByStairs("up"))
    return 1


def require_clearance(band: Band, bound_for: Place) -> None:
    """Nothing of a continent leaves it, so nothing of it can upset the rest of the world."""
    leader, land = band.leader, band.continent.id
    require_finished(leader)
    if bound_for.land == land:
        return
    if leader.race.land == land:
        raise RefusedError(Reason.BORN_HERE)
    for item in leader.pack.items:
        if item.kind.land == land:
            # To name a potion's kind would identify it.
            name = item.category.name if item.category.flavours else item.kind.name
            raise RefusedError(Reason.CUSTOMS, name.replace("~", "").lower())
    for companion in band.companions:
        require_no_artifact(companion)
