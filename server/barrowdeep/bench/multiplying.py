"""Making a scratch world as large as years of players would."""

from sqlalchemy import Connection, Table, func, insert, select, text, update

from barrowdeep.bench.servers import Json
from barrowdeep.store import tables
from barrowdeep.store.engines.home import Progress, unwatched
from barrowdeep.store.forms.characters import name_key

_BATCH = 5000


def copy_name(number: int) -> str:
    return f"Many{number}"


def multiply(connection: Connection, total: int, progress: Progress = unwatched) -> None:
    """Copies the first account and its character until there are so many characters."""
    accounts, characters, documents = tables.accounts, tables.characters, tables.character_documents

    def first(table: Table, key: str = "id") -> list[Json]:
        return [it._asdict() for it in connection.execute(select(table).where(table.c[key] == 1))]

    [account], [character] = first(accounts), first(characters)
    parts = first(documents, "character_id")
    del account["id"]
    originals = connection.execute(select(tables.world.c.last_character_id)).scalar_one()
    spare = originals - connection.execute(select(func.max(accounts.c.id))).scalar_one()
    for start in range(originals + 1, total + 1, _BATCH):
        numbers = range(start, min(start + _BATCH, total + 1))
        names = [{"name": copy_name(it), "name_key": name_key(copy_name(it))} for it in numbers]
        connection.execute(insert(accounts), [account | name for name in names])
        copies = [
            character | name | {"id": number, "account_id": number - spare, "exp": number}
            for number, name in zip(numbers, names, strict=True)
        ]
        connection.execute(insert(characters), copies)
        connection.execute(
            insert(documents), [part | {"character_id": it} for it in numbers for part in parts]
        )
        progress("Making accounts", numbers[-1], total)
    connection.execute(update(tables.world).values(last_character_id=max(originals, total)))
    if connection.dialect.name == "postgresql":
        # It would get round to this by itself, in a minute or so.
        connection.execute(text("ANALYZE"))
