"""Vaults and pits are sealed but for their doors, and stocked as drawn."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from barrowdeep.content.places import Pit, Vault, rows_of
from barrowdeep.generation.layout import lay_out
from barrowdeep.generation.layout.masks import grown
from tests.support.layouts import CONTENT, EVENTFUL, check, downs

each_vault = pytest.mark.parametrize("vault", CONTENT.vaults.values(), ids=list(CONTENT.vaults))


@each_vault
def test_each_vault_can_be_entered_and_is_stocked(vault: Vault) -> None:
    content, dungeon = replace(EVENTFUL, vaults={vault.id: vault}, pits={}), downs(last_depth=127)
    layout = lay_out(content, dungeon, vault.depth, Random(1))

    check(dungeon, vault.depth, layout)
    assert layout.vault is vault
    stock = [spot for spot in layout.spots if spot.cell in layout.enclosed]
    assert len(stock) == sum(map(vault.map.count, "$*mMW"))
    assert lay_out(content, dungeon, vault.depth - 1, Random(1)).vault is None


@each_vault
def test_no_vault_has_a_gap_in_its_wall(vault: Vault) -> None:
    symbols = np.pad([list(row) for row in rows_of(vault.map)], 1, constant_values=" ")
    assert set(symbols[grown(symbols == " ")].tolist()) <= set(" #X+S")


@pytest.mark.parametrize("pit", CONTENT.pits.values(), ids=list(CONTENT.pits))
def test_a_pit_holds_a_fair_number_of_its_family(pit: Pit) -> None:
    content, dungeon = replace(EVENTFUL, vaults={}, pits={pit.id: pit}), downs(last_depth=127)
    for seed in range(4):
        layout = lay_out(content, dungeon, pit.depth, Random(seed))

        check(dungeon, pit.depth, layout)
        inmates = [s for s in layout.spots if s.cell in layout.enclosed and s.deeper is not None]
        assert 15 <= len(inmates) <= (21 if pit.dangerous else 33)
        assert all(spot.tag == pit.tag for spot in inmates)


def test_no_pit_holds_a_family_that_the_dungeon_excludes() -> None:
    dungeon = downs(excludes=frozenset(pit.tag for pit in CONTENT.pits.values()))
    assert lay_out(EVENTFUL, dungeon, 30, Random(1)).pit is None
