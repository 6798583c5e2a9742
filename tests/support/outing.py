"""Characters on real floors, on a clock that the test steps."""

from dataclasses import replace
from random import Random

from msgspec import structs

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.player import Whereabouts
from barrowdeep.rules.space.squares import standing_room
from barrowdeep.rules.statuses import cure
from barrowdeep.world.world import World
from barrowdeep_protocol import commands, social
from barrowdeep_protocol.common import STEPS
from tests.support.fighting import DIRECTIONS, shape
from tests.support.scene import built_in_content


def tuned(dungeons=None, **figures):
    """The built-in content with other tuning, or with `dungeons` fields changed in each."""
    content = built_in_content()
    return replace(
        content,
        tuning=structs.replace(content.tuning, **figures),
        dungeons={
            key: structs.replace(dungeon, **dungeons or {})
            for key, dungeon in content.dungeons.items()
        },
    )


def deserted(**figures):
    """Small floors where only bosses live, for tests in which much time passes."""
    nothing = type(built_in_content().tuning.gold_pile)(0)
    fields = {"width": 66, "height": 22, "monsters": nothing, "wanderer_turns": 0}
    fields |= {"vault_percent": None, "pit_percent": None}
    none = {"unique_percent": 0, "stray_percent": 0, "vault_percent": 0, "pit_percent": 0}
    none |= {"floor_laws": ()}
    return tuned(fields, **none | figures)


class Outing:
    def __init__(self, seed=1, content=None, tenure=None):
        self.content = content or built_in_content()
        self.world = World(self.content, Random(seed), tenure)
        self.rng = Random(seed)

    def create(self, race="human", class_="warrior", level=None, hp=None):
        world, content = self.world, self.content
        name = f"Hero{world.last_character_id + 1}"
        player = world.create_character(1, name, content.races[race], content.classes[class_])
        return shape(player, level=level, hp=hp)

    def join(self, place=None, depth=0, **options):
        player = self.create(**options)
        if place:
            player.whereabouts = Whereabouts(place, depth)
        self.world.enter(player)
        return player

    def wait(self, seconds):
        self.world.advance(self.world.now + seconds)

    def send(self, player, command):
        command.seq = player.last_seq + 1
        self.world.command(player, command)

    def do(self, player, command):
        self.world.advance(max(self.world.now, player.floor.clock.time_of(player.ready_at)))
        self.send(player, command)

    def put(self, player, cell):
        """On that square, or as near as there is room."""
        floor = player.floor
        if cell != player.cell:
            floor.move(player, standing_room(floor, cell))
            self.world.settle(floor)

    def put_on(self, player, suits):
        """On the last square of that terrain, changing places with whoever is there."""
        player.floor.move(player, player.floor.cells_where(suits)[-1])
        self.world.settle(player.floor)

    def take_stairs(self, player, way):
        """`way` is up, down, or the dungeon that an entrance leads to."""
        self.world.advance(max(self.world.now, player.floor.clock.time_of(player.ready_at)))
        self.put_on(player, lambda terrain: way == (terrain.leads_to or terrain.stairs))
        self.send(player, commands.TakeStairs())

    def enter(self, player, dungeon_id):
        """From anywhere on the surface, by its entrance."""
        player.knowledge.visited.add(dungeon_id)
        self.do(player, commands.Travel(place=dungeon_id))
        self.do(player, commands.TakeStairs())

    def recall(self, player):
        self.use(player, "scroll_of_word_of_recall")
        start = player.floor
        while player.floor is start and "recalling" in player.statuses:
            self.wait(1)

    def take(self, player, suits):
        """Picks up, from wherever it lies on the floor, the first item that suits."""
        piles = player.floor.piles.values()
        pile, item = next((pile, item) for pile in piles for item in pile.items if suits(item))
        player.floor.move(player, pile.cell)
        self.do(player, commands.PickUp(item=item.id))
        return player.pack.find(item.id)

    def give(self, player, kind_id):
        draft = making.plain_item(self.content, self.rng, self.content.items[kind_id])
        return custody.create(draft, player.pack)

    def grant(self, artifact_id, container):
        artifact = self.content.artifacts[artifact_id]
        return custody.create(making.artifact_item(self.content, self.rng, artifact), container)

    def use(self, player, kind_id):
        self.do(player, commands.Use(item=self.give(player, kind_id).id))

    def kill(self, victim, by=None):
        floor = victim.floor
        cure(victim, "sheltered")
        hurt(victim, victim.hp + 1, by, None)
        self.world.settle(floor)

    def raise_at_temple(self, ghost):
        self.send(ghost, commands.Cancel())
        self.do(ghost, commands.Travel(place=ghost.home))
        floor = ghost.floor
        y, x = divmod(floor.cells_where(lambda terrain: terrain.revives)[0], floor.grid.width)
        self.do(ghost, commands.GoTo(square=(x, y)))
        while ghost.routine:
            self.wait(0.1)
        assert not ghost.ghost

    def strike_down(self, player, foe):
        """By real blows, at a foe left with nothing to spare."""
        floor = foe.floor
        while foe.present:
            self.world.advance(max(self.world.now, floor.clock.time_of(player.ready_at)))
            player.statuses.clear()
            player.refresh()
            step = next(step for step in DIRECTIONS if floor.grid.is_free(_back(foe, step)))
            floor.move(player, _back(foe, step))
            foe.hp = 1
            self.send(player, commands.Walk(direction=DIRECTIONS[step]))

    def champion(self, place=None, depth=0, slain=(), standing="none"):
        """One who can stand about among the greatest foes."""
        player = self.create(level=40, hp=1_000_000)
        player.knowledge.slain.update(slain)
        player.standing = standing
        if place:
            player.whereabouts = Whereabouts(place, depth)
        self.world.enter(player)
        return player

    def stir(self, players, usable):
        """One random deed by one of them. `usable` are the kinds of item that may be tried."""
        rng = self.rng
        player = rng.choice([player for player in players if player.present])
        floor, direction = player.floor, rng.choice(list(STEPS))
        carried = rng.choice(player.pack.items).id if player.pack.items else 0
        draw = rng.random()
        if draw < 0.12:
            # A random walk would meet next to nothing.
            doors = floor.cells_where(lambda terrain: terrain.opens_to or terrain.shop)
            friends = [other.cell for other in floor.players]
            sights = (floor.actors, floor.piles, floor.hidden, doors, friends)
            self.put(player, rng.choice(list(rng.choice([*filter(None, sights)]))))
        elif draw < 0.13:
            ways_out = floor.cells_where(lambda kind: kind.stairs) or list(floor.sites)
            way_out = rng.choice(ways_out or [player.cell])
            for traveller in list(floor.players):
                if traveller.present and traveller.floor is floor and rng.random() < 0.9:
                    floor.move(traveller, way_out)
                    self.world.settle(floor)
                    self.send(traveller, commands.TakeStairs())
        elif draw < 0.19 and player.pack.free_slots():
            item = self.give(player, rng.choice(usable))
            self.send(player, commands.Use(item=item.id, aim=direction, on_item=carried))
        elif draw < 0.4:
            deeds = [
                *[commands.PickUp()] * 4,
                commands.Drop(item=carried, count=1),
                commands.Wear(item=carried),
                commands.TakeOff(item=carried),
                commands.Close(direction=direction),
                commands.Dig(direction=direction),
                commands.SearchMode(on=rng.random() < 0.3),
                commands.Search(),
                commands.Rest(),
                commands.Bind(),
                commands.Fire(),
            ]
            if spells := list(self.content.spells) * ("scroll_of_magic_mapping" in usable):
                deeds += [commands.Learn(spell=spell) for spell in rng.sample(spells, 6)]
                deeds += [commands.Cast(spell=spell) for spell in player.knowledge.spells[:2]]
            self.send(player, rng.choice(deeds))
        else:
            self.send(player, commands.Walk(direction=direction))

    def mingle(self, players):
        """One random long walk, shot, change of pace or dealing with another player."""
        rng = self.rng
        player, other = rng.sample(players, 2)
        trade, width = self.world.trades.get(player), player.floor.grid.width
        if player.ghost and rng.random() < 0.2:
            self.raise_at_temple(player)
        offer = [(item.id, 1) for item in player.pack.items[-1:]]
        deeds = [
            [commands.Run(direction=rng.choice(list(STEPS)))],
            [commands.GoTo(square=(other.cell % width, other.cell // width))],
            [commands.Explore()],
            [commands.Fire(till_kill=True)],
            [commands.Drift()],
            [commands.Patient(on=rng.random() < 0.5)],
            [social.SetOffer(items=offer), social.ConfirmTrade(version=0)],
            [social.ConfirmTrade(version=trade.version if trade else 0)],
        ]
        for command in rng.choice(deeds):
            self.send(player, command)
        self.send(player, social.OpenTrade(character=other.name))


def _back(actor, step):
    return actor.cell - step[0] - step[1] * actor.floor.grid.width


def told(player, fact):
    """The events of one sort among those since the last call."""
    events = [event for event in player.inbox if event.fact is fact]
    player.inbox.clear()
    return events


def where(player):
    return player.floor.place.id, player.floor.depth


def monster(floor, kind_id):
    return next((monster for monster in floor.monsters if monster.kind.id == kind_id), None)


def lying(floor):
    return [item for pile in floor.piles.values() for item in pile.items]


def underfoot(player):
    return player.floor.terrain_at(player.cell)
