"""Parties to and from their rows."""

from sqlalchemy import Connection, Table, select

from barrowdeep.rules.party import Fellow, Party
from barrowdeep.store.forms.characters import Row
from barrowdeep.store.tables import characters, parties, party_members
from barrowdeep.world.world import World


def add_party_rows(world: World, rows: dict[Table, list[Row]]) -> None:
    """For the changed parties that still exist. Their old rows are deleted first."""
    for leader in world.journal.parties:
        if (party := world.parties.get(leader)) and party.leader == leader:
            rows[parties].append({"leader_id": leader, "name": party.name})
            rows[party_members] += [
                {"character_id": member, "leader_id": leader} for member in party.members
            ]


def load_parties(connection: Connection, world: World) -> None:
    by_leader = {
        row.leader_id: Party(row.leader_id, row.name, {})
        for row in connection.execute(select(parties))
    }
    query = select(party_members, characters.c.name, characters.c.level).join(
        characters, characters.c.id == party_members.c.character_id
    )
    for row in connection.execute(query):
        world.parties[row.character_id] = party = by_leader[row.leader_id]
        party.members[row.character_id] = Fellow(row.name, row.level)
