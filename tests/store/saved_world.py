"""A live world with a real database behind it."""

from dataclasses import replace
from itertools import islice
from random import Random

from sqlalchemy import MetaData

from barrowdeep.accounts.service import add_account
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.player import Whereabouts
from barrowdeep.store import checkpoints
from barrowdeep.store.database import Database
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.forms.characters import load_character, read_character
from barrowdeep.store.loading import load_world
from barrowdeep.store.revisions import CLAIM_TABLE, REVISION, VERSION_TABLE, revision_of
from barrowdeep.store.tables import metadata
from barrowdeep.world.world import World
from tests.support.scene import built_in_content


class SavedWorld:
    def __init__(self, address, seed=1, content=None, data=None):
        self.address, self.content = address, content or built_in_content()
        self.database = Database(address, data=data)
        self.account = self.database.call(add_account, "Ann", "no hash").id
        self.world = World(self.content, Random(seed))
        number = self.database.call(load_world, self.world)
        self.checkpointer = checkpoints.Checkpointer(self.world, number)

    def join(self, name, class_="warrior", place=None, depth=1, mode=None):
        races, classes = self.content.races, self.content.classes
        player = self.world.create_character(
            self.account, name, races["human"], classes[class_], mode and self.content.modes[mode]
        )
        if place:
            player.whereabouts = Whereabouts(place, depth)
        self.world.enter(player)
        return player

    def artifact(self, artifact_id, into):
        wanted = self.content.artifacts[artifact_id]
        return custody.create(making.artifact_item(self.content, self.world.rng, wanted), into)

    def item(self, kind_id, into, content=None, **fields):
        content = content or self.content
        draft = making.plain_item(content, self.world.rng, content.items[kind_id])
        return custody.create(replace(draft, **fields), into)

    def draft(self, steps):
        """Gets part of the next checkpoint ready, as a busy server does between actions."""
        for _ in islice(self.checkpointer.draft(leaving=0), steps):
            pass

    def save(self):
        if checkpoint := self.checkpointer.take():
            self.database.call(checkpoints.write, checkpoint)

    def reload(self, content=None):
        """A second world, from the database alone, with every character read in."""
        world = World(content or self.content, Random(0))
        self.database.call(load_world, world)
        for (number,) in self.sql("SELECT id FROM characters"):
            row = self.database.call(read_character, number)
            world.characters[number] = load_character(world, row)
        return world

    def sql(self, *statements):
        """In one transaction. Returns the rows of the last."""

        def run(connection):
            for statement in statements:
                result = connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None

        return self.database.call(run)

    def dump(self):
        return dump(self.address)


def dump(address):
    """Every row of a world in any format, in a form that is the same on either database."""
    with home_at(address).snapshot() as connection:
        found = metadata
        if revision_of(connection, "") != REVISION:
            (found := MetaData()).reflect(connection)
        return {
            name: sorted(map(tuple, connection.execute(table.select())), key=repr)
            for name, table in found.tables.items()
            if name not in (CLAIM_TABLE, VERSION_TABLE)
        }
