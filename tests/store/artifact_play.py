"""Everything that can befall an artifact. Each deed says whether it came to pass."""

from collections import Counter
from random import Random

from barrowdeep.admin.operations import perform
from barrowdeep.content.effects import StealItem
from barrowdeep.rules.characters.revival import revive
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody, loot, making, shops
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep.rules.space.squares import standing_room
from barrowdeep_protocol import commands as do
from barrowdeep_protocol.common import STEPS
from tests.store.small_world import act, put, slay
from tests.support.fighting import facts, shape

ABSENCE_SECONDS = 200
# Few, so that characters are always after the same ones.
BLADES = ("orcrist", "glamdring", "anduril")
FLOORS = [("barrow_downs", 3), ("barrow_downs", 4), ("orc_cave", 12), ("deep_dive", 5)]
_PLAYERS = 3


class ArtifactPlay:
    def __init__(self, kept, seed):
        self.kept, self.rng = kept, Random(seed)
        self.done = Counter()
        self._born = 0

    @property
    def world(self):
        return self.kept.world

    def record(self, artifact_id):
        return self.world.artifacts.records[artifact_id]

    async def do(self, deed):
        keeper = self.kept.keeper
        living = [entry.id for entry in await keeper.roster(self.kept.account) if entry.lives]
        while len(living) < _PLAYERS:
            living.append((await self._newcomer()).id)
        pair = []
        for number in self.rng.sample(living, 2):
            pair.append(player := await keeper.character(number))
            self.world.enter(player)
            if player.ghost:
                revive(player, 0)
            self._lighten(player)
        self.done[deed.__name__] += bool(await deed(self, *pair))

    async def _newcomer(self):
        self._born += 1
        name = f"Took{self._born}"
        player = await self.kept.keeper.create_character(self.kept.account, name, "human", "rogue")
        player.gold, player.lives = 10**8, 3
        shape(player, level=40, hp=10**6).touch()
        await self.kept.keeper.saver.commit()
        return player

    def _lighten(self, player):
        for item in player.pack.items:
            if not item.artifact:
                custody.destroy(item, player.pack)

    def _below(self, player):
        return put(self.world, player, *self.rng.choice(FLOORS))

    def _fetch(self, player, artifact_id):
        """From the floor that it stands on."""
        floor = player.floor
        for cell, pile in floor.piles.items():
            for item in pile.items:
                if item.artifact and item.artifact.id == artifact_id:
                    if other := floor.actors.get(cell):
                        floor.move(other, standing_room(floor, cell))
                    floor.move(player, cell)
                    act(self.world, player, do.PickUp(item=item.id))
                    return self.record(artifact_id).holder == player.id
        return False

    def _roll_for(self, player, artifact_id):
        """A great find of its base kind, which the game's own dice may make the artifact."""
        content, floor = self.world.content, player.floor
        artifact = content.artifacts[artifact_id]
        base = content.items[artifact.base]
        for _ in range(40):
            draft = making.enchanted_item(
                content, self.rng, base, artifact.depth, "great", self.world.artifacts
            )
            if draft.artifact is artifact:
                loot.place(floor, player.cell, draft)
                self.world.settle(floor)
                return True
        return False

    async def _blade(self, player):
        """One that it carries, if need be through an administrator."""
        carried = [item for item in player.pack.items if item.artifact]
        if blades := [item for item in carried if item.artifact.id in BLADES]:
            return self.rng.choice(blades)
        wanted = {"artifact": self.rng.choice(BLADES)}
        await perform(self.kept.keeper, "artifact_release", wanted)
        await perform(self.kept.keeper, "artifact_grant", wanted | {"character": player.name})
        return await self._blade(player)

    def _sell(self, player, item):
        town = put(self.world, player, "bree")
        (door,) = town.cells_where(lambda terrain: terrain.shop == "weaponsmith")
        self._step_in(player, door)
        price = shops.offer(stock := town.shops["weaponsmith"], player, item)
        act(self.world, player, do.Sell(item=item.id, price=price))
        return stock, door

    def _step_in(self, player, door):
        floor = player.floor
        if other := floor.actors.get(door):
            floor.move(other, standing_room(floor, door))
        floor.move(player, door)

    def _empty_the_world_for(self, seconds):
        for player in list(self.world.characters.values()):
            self.world.withdraw(player)
        self.world.advance(self.world.now + seconds)

    async def found(self, player, _):
        self._below(player)
        wanted = self.rng.choice(BLADES)
        if self.rng.random() < 0.5:
            await self.kept.keeper.release_artifact(wanted)
        return self._roll_for(player, wanted) and self._fetch(player, wanted)

    async def thrown(self, player, other):
        floor, item = self._below(player), await self._blade(player)
        act(self.world, player, do.Throw(item=item.id, aim=self.rng.choice(list(STEPS))))
        landed = self.record(item.artifact.id).floor == floor.serial
        if self.rng.random() < 0.5:
            put(self.world, other, floor.place.id, floor.depth)
            self._fetch(other, item.artifact.id)
        return landed

    async def sold_and_bought(self, player, buyer):
        item = await self._blade(player)
        stock, door = self._sell(player, item)
        put(self.world, buyer, "bree")
        self._step_in(buyer, door)
        if ware := stock.find(item.id):
            price = shops.asking_price(stock, buyer, ware)
            act(self.world, buyer, do.Buy(item=ware.id, price=price))
        return self.record(item.artifact.id).holder == buyer.id

    async def sold_and_left_on_the_shelf(self, player, _):
        item = await self._blade(player)
        stock, _ = self._sell(player, item)
        for _ in range(self.rng.choice([0, 20])):
            shops.turn_over(stock)
        self.world.settle(stock.floor)
        return not player.pack.find(item.id)

    async def stolen(self, player, _):
        floor, item = self._below(player), await self._blade(player)
        cutpurse = self.world.content.monsters["cutpurse"]
        thief = spawn(floor, cutpurse, standing_room(floor, player.cell))
        for _ in range(20):
            apply_effects([StealItem()], Invocation(floor, thief, None, 1), player)
        taken = thief.pack.find(item.id)
        if self.rng.random() < 0.5:
            hurt(thief, thief.hp + 1, player, None)
        self.world.settle(floor)
        return taken

    async def destroyed(self, player, _):
        await self.kept.keeper.release_artifact("one_ring")
        floor = put(self.world, player, "mount_doom", 90)
        if not (self._roll_for(player, "one_ring") and self._fetch(player, "one_ring")):
            return False
        await self.kept.keeper.saver.commit()
        floor.set_terrain([player.cell], "lava")
        ring = next(it for it in player.pack.items if it.artifact and it.artifact.unmade)
        act(self.world, player, do.Drop(item=ring.id))
        return self.record("one_ring").state == "pool" and "one_ring" in self.world.unmade

    async def left_on_an_expiring_floor(self, player, _):
        floor, item = self._below(player), await self._blade(player)
        act(self.world, player, do.Drop(item=item.id))
        left = self.record(item.artifact.id).floor == floor.serial
        if self.rng.random() < 0.5:
            await self.kept.keeper.saver.commit()
        self._empty_the_world_for(30)
        assert self.record(item.artifact.id).floor != floor.serial
        return left

    async def dropped_at_death_with_no_room(self, player, _):
        """Walled in, over lava."""
        floor, item = put(self.world, player, "mordor", 34), await self._blade(player)
        near = [cell for cell in floor.grid.box(player.cell, 1) if floor.grid.is_free(cell)]
        floor.set_terrain(near, "granite")
        floor.set_terrain([player.cell], "lava")
        hurt(player, 10**7, None, None)
        self.world.settle(floor)
        assert self.record(item.artifact.id).floor == floor.serial
        return True

    async def held_by_the_deleted(self, player, _):
        item = await self._blade(player)
        self.world.withdraw(player)
        if self.rng.random() < 0.5:
            await self.kept.keeper.saver.commit()
        await perform(self.kept.keeper, "character_delete", {"name": player.name})
        assert self.record(item.artifact.id).state == "pool"
        return True

    async def held_by_the_long_absent(self, player, _):
        item, keeper = await self._blade(player), self.kept.keeper
        self._empty_the_world_for(ABSENCE_SECONDS - 1)
        await keeper.saver.commit()
        await keeper.reclaim_overdue_artifacts()
        assert self.record(item.artifact.id).holder == player.id
        self._empty_the_world_for(2)
        await keeper.reclaim_overdue_artifacts()
        assert self.record(item.artifact.id).state == "pool"
        return True

    async def boss_drop_and_find_at_once(self, slayer, finder):
        """The dive has a Wight-King of its own, so two can fall while the finder rolls for both."""
        world, blade = self.world, self.rng.choice(BLADES)
        for wanted in ("stone_of_lore", blade):
            await perform(self.kept.keeper, "artifact_release", {"artifact": wanted})
        put(world, slayer, "barrow_downs", 35)
        put(world, finder, "deep_dive", 35)
        instant, stones = world.now, []
        events = [
            lambda: slay(world, slayer, "wight_king"),
            lambda: slay(world, finder, "wight_king"),
            lambda: self._roll_for(finder, blade),
            lambda: self._roll_for(slayer, blade),
            lambda: stones.append(self._roll_for(finder, "stone_of_lore")),
        ]
        for event in self.rng.sample(events, len(events)):
            event()
        copies = self.kept.copies()
        assert (world.now, stones) == (instant, [False])
        assert len(copies["stone_of_lore"]) == len(copies[blade]) == 1
        for player in (slayer, finder):
            self._fetch(player, "stone_of_lore")
            self._fetch(player, blade)
        return True

    async def phased_from_an_offline_holder(self, holder, rival):
        kept, ring = self.kept, "ring_of_phasing"
        put(self.world, holder, "nether_realm", 196)
        slay(self.world, holder, "zu_aon")
        if not self._fetch(holder, ring):
            return False
        put(self.world, holder, "bree")
        self.world.withdraw(holder)
        await kept.keeper.saver.commit()
        kept.crash()
        await kept.keeper.saver.commit()

        rival = await kept.keeper.character(rival.id)
        floor = put(self.world, rival, "nether_realm", 196)
        slay(self.world, rival, "zu_aon")
        await kept.keeper.saver.commit()
        kept.crash()

        assert kept.copies()[ring] == [(None, floor.serial)]
        self.world.enter(holder := await kept.keeper.character(holder.id))
        assert Fact.ARTIFACT_LOST in facts(holder)
        return True

    DEEDS = (
        *(found, thrown, sold_and_bought, sold_and_left_on_the_shelf, stolen, destroyed),
        *(left_on_an_expiring_floor, dropped_at_death_with_no_room),
        *(held_by_the_deleted, held_by_the_long_absent),
        *(boss_drop_and_find_at_once, phased_from_an_offline_holder),
    )
