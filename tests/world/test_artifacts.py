"""The registry says where each artifact really is."""

from collections import Counter

import pytest

from barrowdeep.content.effects import StealItem
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import shops
from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.view.lobby import known_artifacts
from barrowdeep.world.artifacts import Tenure
from barrowdeep.world.chronicle import DAY
from barrowdeep.world.journal import Journal
from barrowdeep_protocol.commands import Buy, Drop, PickUp, Sell
from tests.support.fighting import facts
from tests.support.outing import Outing, deserted

SWORDS = ["orcrist", "glamdring", "anduril", "guthwine"]


def real_places(world):
    """By searching every container. Each artifact's is its holder, its floor and the container."""
    packs = [(player.id, None, player.pack) for player in world.characters.values()]
    others = [(None, floor.serial, held) for floor in world.floors for held in floor.containers()]
    found = [
        (item.artifact.id, at) for at in packs + others for item in at[2].items if item.artifact
    ]
    assert len(dict(found)) == len(found), "two copies"
    return dict(found)


def reclaim(outing):
    for artifact_id in outing.world.artifacts.overdue():
        outing.world.release_artifact(outing.content.artifacts[artifact_id])


class Deeds:
    """Each does its thing if it can."""

    def __init__(self, outing, player):
        self.outing, self.world, self.player = outing, outing.world, player
        self.floor = player.floor
        self.held = next((item for item in player.pack.items if item.artifact), None)

    def appear(self):
        sword = self.outing.rng.choice(SWORDS)
        if self.world.artifacts.records[sword].state == "pool":
            self.outing.grant(sword, self.floor.pile_at(self.player.cell))

    def pick_up(self):
        for pile in list(self.floor.piles.values()):
            for item in [item for item in pile.items if item.artifact][:1]:
                self.outing.put(self.player, pile.cell)
                self.outing.do(self.player, PickUp(item=item.id))

    def drop(self):
        if self.held:
            self.outing.do(self.player, Drop(item=self.held.id))

    def theft(self):
        kind = self.outing.content.monsters["hill_orc"]
        if (
            self.held
            and self.floor.depth
            and (thief := spawn_beside(self.floor, kind, self.player.cell))
        ):
            for _ in range(12):
                apply_effects((StealItem(),), Invocation(self.floor, thief, kind, 1), self.player)

    def kill_thieves(self):
        for monster in list(self.floor.monsters):
            self.outing.kill(monster)

    def _shop(self):
        if stock := self.floor.shops.get("weaponsmith"):
            self.outing.put_on(self.player, lambda terrain: terrain.shop == "weaponsmith")
        return stock

    def sell(self):
        if self.held and (stock := self._shop()):
            price = shops.offer(stock, self.player, self.held)
            self.outing.do(self.player, Sell(item=self.held.id, price=price))

    def buy(self):
        stock = self._shop()
        for item in [item for item in stock.items if item.artifact] if stock else ():
            self.player.gold = price = shops.asking_price(stock, self.player, item)
            self.outing.do(self.player, Buy(item=item.id, price=price))

    def die(self):
        self.player.lives, self.player.level = 3, 5
        self.outing.kill(self.player)
        if self.player.ghost:
            self.outing.raise_at_temple(self.player)

    def travel(self):
        self.outing.take_stairs(self.player, "up" if self.floor.depth else "barrow_downs")

    def time_passes(self):
        for player in self.world.characters.values():
            self.world.withdraw(player)
        self.outing.wait(self.outing.rng.choice([5, 5, 5, 250]))

    def tenure(self):
        reclaim(self.outing)

    def release(self):
        self.world.release_artifact(self.outing.content.artifacts[self.outing.rng.choice(SWORDS)])


ODDS = {
    "appear": 4,
    "pick_up": 6,
    "travel": 3,
    "sell": 2,
    "buy": 2,
    "theft": 4,
    "kill_thieves": 3,
    "time_passes": 2,
}
DEEDS = [name for name in vars(Deeds) if name[0] != "_" for _ in range(ODDS.get(name, 1))]


@pytest.mark.parametrize("rule", ["absence", "term", "never"])
def test_the_registry_is_true_and_each_change_of_hands_is_a_milestone(rule):
    seconds = 4 if rule == "absence" else 300
    outing = Outing(content=deserted(), tenure=Tenure(rule, days=seconds / DAY))
    world, rng, effective = outing.world, outing.rng, Counter()
    players = [outing.join(hp=10_000) for _ in range(3)]
    for _ in range(1500):
        player, deed = rng.choice(players), rng.choice(DEEDS)
        if not player.present:
            world.enter(player)
        before, world.journal = real_places(world), Journal()
        getattr(Deeds(outing, player), deed)()
        after = real_places(world)
        for artifact_id, record in world.artifacts.records.items():
            was, now = (places.get(artifact_id, (None, None)) for places in (before, after))
            assert (record.holder, record.floor) == now[:2], deed
            assert was[:2] == now[:2] or artifact_id in world.journal.artifacts, deed
            assert was[0] == now[0] or world.journal.witnesses, deed
            effective[deed] += was != now
        holders = {at[0] for at in after.values()}
        assert world.artifacts.holder_names == {
            it.id: it.name for it in players if it.id in holders
        }
    assert set(DEEDS) - set(+effective) - {"travel"} == ({"tenure"} if rule == "never" else set())


def holding(rule):
    # No turnover, since weeks are to pass.
    outing = Outing(content=deserted(shop_turnover_seconds=1000 * DAY), tenure=Tenure(rule))
    hero = outing.join()
    facts(hero)
    outing.grant("orcrist", hero.pack)
    return outing, hero


@pytest.mark.parametrize(
    ("rule", "notice", "day_lost"),
    [
        ("absence", [Fact.ARTIFACT_LENT], 55),
        ("term", [Fact.ARTIFACT_TIMED], 35),
        ("never", [], None),
    ],
)
def test_each_tenure_for_a_holder_who_looks_in_on_the_twentieth_day(rule, notice, day_lost):
    outing, hero = holding(rule)
    world, lost = outing.world, None
    assert facts(hero) == notice
    for day in range(1, 100):
        world.withdraw(hero)
        outing.wait(DAY)
        if day == 20:
            world.enter(hero)
        reclaim(outing)
        lost = lost or (None if real_places(world) else day)
    assert lost == day_lost
    world.enter(hero)
    assert (Fact.ARTIFACT_LOST in facts(hero)) == bool(day_lost)


def test_a_holder_who_never_leaves_is_never_absent():
    outing, _ = holding("absence")
    outing.world.now += 40 * DAY
    assert outing.world.artifacts.overdue() == []


def test_a_term_runs_on_through_new_hands_and_on_the_ground():
    outing, hero = holding("term")
    world = outing.world
    outing.do(hero, Drop(item=hero.pack.items[-1].id))
    world.withdraw(hero)
    outing.wait(30 * DAY)
    friend = outing.join()
    outing.do(friend, PickUp())
    assert [event.amount for event in friend.inbox if event.fact is Fact.ARTIFACT_TIMED] == [5]
    outing.do(friend, Drop(item=friend.pack.items[-1].id))
    world.withdraw(friend)
    outing.wait(5 * DAY)
    reclaim(outing)
    assert not real_places(world)


def test_an_artifact_is_public_from_when_it_is_first_taken_until_it_is_lost():
    outing = Outing(content=deserted())
    world, hero = outing.world, outing.join("barrow_downs", 1)

    def listed():
        return [entry.holder for entry in known_artifacts(world).known]

    item = outing.grant("orcrist", hero.floor.pile_at(hero.cell))
    assert listed() == []
    outing.do(hero, PickUp(item=item.id))
    assert listed() == [hero.name] and len(world.announcements) == 1
    outing.do(hero, Drop(item=item.id))
    assert listed() == [None]
    outing.take_stairs(hero, "up")
    outing.wait(31)
    assert listed() == []
    history = [
        chapter.event for chapter in world.journal.chapters if chapter.artifact_id == "orcrist"
    ]
    assert history == ["appeared", "found", "left", "returned"]
