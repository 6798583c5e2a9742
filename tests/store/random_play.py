"""Several characters doing a little of everything, with nudges so that rare things are common."""

from collections import Counter
from random import Random

from barrowdeep.rules.characters.spellbook import learnable
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody, making, shops
from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.rules.realm import ByFalling, ByRecall
from barrowdeep.rules.space.squares import standing_room
from barrowdeep.rules.statuses import afflict
from barrowdeep_protocol import commands as do
from barrowdeep_protocol import social
from barrowdeep_protocol.common import STEPS
from tests.support.fighting import shape


class RandomPlay:
    def __init__(self, saved, seed):
        self.saved, self.world, self.rng = saved, saved.world, Random(seed)
        self.facts = Counter()
        starts = [("mage", "barrow_downs", 2), ("priest", "barrow_downs", 2)]
        starts += [("ranger", "training_tower", 1), ("rogue", None, 0)]
        self.players = []
        for class_, place, depth in starts:
            player = saved.join(class_.title(), class_, place, depth)
            player.gold, player.lives = 20_000, 100
            self.players.append(shape(player, level=20, hp=300))

    def step(self):
        world, rng = self.world, self.rng
        world.advance(world.now + rng.choice([0, 0.1, 0.5, 1]))
        player = rng.choice([player for player in self.players if player.lives])
        if not player.present:
            world.enter(player)
        elif player.ghost and rng.random() < 0.2:
            self._seek_the_temple(player)
        elif rng.random() < 0.35:
            floor = player.floor
            # Brings the floor up to now, as any command would.
            world.command(player, do.Cancel())
            if player.present and player.floor is floor:
                rng.choice(self._NUDGES)(self, player)
                world.settle(floor)
        else:
            world.command(player, self._command(player))
        for player in self.players:
            self.facts.update(event.fact.name for event in player.inbox)
            player.inbox.clear()

    def _command(self, player):
        rng = self.rng
        way = rng.choice(list(STEPS))
        item = rng.choice([item.id for item in player.pack.items] or [1])
        spell = rng.choice(player.knowledge.spells or ["none"])
        fresh = rng.choice([spell.id for spell in learnable(player)] or ["none"])
        return rng.choice(
            [
                *[do.Walk(direction=way), do.Cast(spell=spell, aim=way, on_item=item)] * 3,
                *(do.Use(item=item, aim=way), do.Learn(spell=fresh), do.Throw(item=item, aim=way)),
                *(do.Drop(item=item), do.Wear(item=item), do.TakeOff(item=item), do.PickUp()),
                *(do.Inscribe(item=item, text="mine"), do.SearchMode(on=rng.random() < 0.3)),
                *(do.Rest(), do.Bind(), do.Study(), do.Search(), do.Fire(aim=way), do.Open()),
                *(do.Dig(direction=way), do.Close(direction=way), do.Disarm(direction=way)),
            ]
        )

    def _go(self, player, cells):
        if cells and (cell := standing_room(player.floor, self.rng.choice(cells))):
            player.floor.move(player, cell)

    def _find_and_use(self, player):
        content = self.world.content
        kinds = [kind for kind in content.items.values() if kind.effects or kind.chest]
        if player.pack.free_slots():
            draft = making.plain_item(content, self.rng, self.rng.choice(kinds))
            item = custody.create(draft, player.pack)
            self.world.command(player, do.Use(item=item.id, aim=self.rng.choice(list(STEPS))))

    def _find_treasure(self, player):
        world = self.world
        free = list(filter(world.artifacts.is_free, world.content.artifacts.values()))
        pile = player.floor.pile_at(player.cell)
        if free:
            self.saved.artifact(self.rng.choice(free).id, pile)
        custody.create(making.random_item(world.content, self.rng, 30, "great", None), pile)
        world.command(player, do.PickUp())

    def _lose_artifact(self, player):
        self.world.release_artifact(self.rng.choice(list(self.world.content.artifacts.values())))

    def _meet_trouble(self, player):
        kinds = [
            kind
            for kind in self.world.content.roaming_monsters["main"]
            if not kind.unique
            and kind.level < 30
            and ("breeds" in kind.traits or any("steal" in blow.attack for blow in kind.blows))
        ]
        for kind in self.rng.sample(kinds, 3) if player.floor.depth else ():
            spawn_beside(player.floor, kind, player.cell)

    def _fight(self, player):
        self._go(player, [monster.cell for monster in player.floor.monsters])
        for monster in player.sight.monsters():
            afflict(monster, self.rng.choice(["confused", "poisoned"]), 20)
            hurt(monster, self.rng.randint(1, 9), player, None)

    def _shop(self, player):
        floor = player.floor
        self._go(player, floor.cells_where(lambda terrain: terrain.shop))
        if stock := floor.shop_at(player.cell):
            ware = self.rng.choice(stock.items)
            price = shops.asking_price(stock, player, ware)
            self.world.command(player, do.Buy(item=ware.id, price=price))
            for item in player.pack.items:
                if price := shops.offer(stock, player, item):
                    self.world.command(player, do.Sell(item=item.id, price=price))
                    break

    def _meet_trap(self, player):
        self._go(player, [*player.floor.hidden, *player.floor.locks])

    def _travel(self, player):
        floor = player.floor
        if floor.depth and self.rng.random() < 0.5:
            floor.depart(player, self.rng.choice([ByFalling(1), ByRecall()]))
        else:
            self._go(player, floor.cells_where(lambda terrain: terrain.stairs))
            self.world.command(player, do.TakeStairs())

    def _seek_the_temple(self, ghost):
        self.world.command(ghost, do.Travel("bree"))
        floor = ghost.floor
        for door in floor.cells_where(lambda terrain: terrain.revives)[:1]:
            for way, (dx, dy) in STEPS.items():
                outside = door - dy * floor.grid.width - dx
                if ghost.ghost and standing_room(floor, outside) == outside:
                    floor.move(ghost, outside)
                    self.world.command(ghost, do.Walk(way))
                    return

    def _mingle(self, player):
        rng, command = self.rng, self.world.command
        for other in [each for each in self.players if each.present and each is not player]:
            command(player, social.Invite(other.name))
            command(other, social.JoinParty(player.name))
            wishes = social.LeaveParty(), social.Kick(other.name), social.NameParty(other.name)
            command(player, rng.choice([*wishes, social.AllowWatchers(rng.random() < 0.5)]))
            command(player, social.Ignore(other.name, rng.random() < 0.5))

    def _use_locker(self, player):
        self._go(player, player.floor.cells_where(lambda terrain: terrain.locker))
        for item in player.locker.items[2:3]:
            self.world.command(player, do.Fetch(item.id))
        for item in player.pack.items[-1:]:
            self.world.command(player, do.Stash(item.id, 1))

    def _leave_or_die(self, player):
        if self.rng.random() < 0.3:
            hurt(player, 10**6, None, None)
        else:
            self.world.abandon(player)

    _NUDGES = (
        *(_find_and_use, _find_and_use, _find_treasure, _lose_artifact, _meet_trouble, _fight),
        *(_shop, _shop, _meet_trap, _travel, _leave_or_die, _mingle, _use_locker),
    )
