"""Characters on real floors, on a clock that the test steps."""

from dataclasses import replace
from random import Random

from msgspec import structs

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.player import Whereabouts
from barrowdeep.rules.squares import standing_room
from barrowdeep.world.world import World
from barrowdeep_protocol import commands
from barrowdeep_protocol.common import STEPS
from tests.support.fighting import shape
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
    none = {"unique_percent": 0, "stray_percent": 0, "vault_percent": 0, "pit_percent": 0}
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
        hurt(victim, victim.hp + 1, by, None)
        self.world.settle(floor)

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
            stairs = floor.terrain_at(rng.choice(floor.cells_where(lambda kind: kind.stairs)))
            for traveller in list(floor.players):
                if traveller.present and traveller.floor is floor and rng.random() < 0.9:
                    self.put_on(traveller, lambda terrain: terrain is stairs)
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


def where(player):
    return player.floor.place.id, player.floor.depth


def underfoot(player):
    return player.floor.terrain_at(player.cell)
