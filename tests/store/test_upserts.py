import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text, create_engine, select

from barrowdeep.store.upserts import upsert


@pytest.mark.parametrize("count", [1, 128, 129, 1000])
def test_any_number_of_rows_is_written_whole_in_few_statements(count):
    table = Table("t", MetaData(), Column("id", Integer, primary_key=True), Column("text", Text))
    with create_engine("sqlite://").begin() as connection:
        table.create(connection)
        upsert(connection, table, [{"id": it, "text": "old"} for it in range(0, count, 2)])
        statements = []
        connection.connection.set_trace_callback(statements.append)
        upsert(connection, table, [{"id": it, "text": f"(?, ?) {it}"} for it in range(count)])
        assert 0 < len(statements) <= 1 + count // 100
        assert connection.execute(select(table)).all() == [
            (it, f"(?, ?) {it}") for it in range(count)
        ]
