import pytest

from barrowdeep_client.state import GameState
from barrowdeep_protocol.frames import ActorView, FloorView, Frame, PileView, ShopView, SiteView
from tests.client.scripted_server import AT, BOW, ENTERED, POTION, SCROLL, WIDTH, first_frame


@pytest.fixture
def state() -> GameState:
    state = GameState()
    state.apply(ENTERED)
    state.apply(first_frame())
    state.apply(Frame(0, actors=[ActorView(7, AT + 1, "an orc", "o", "green", 10, "orc")]))
    state.changed_rows.clear()
    return state


def test_a_move_changes_only_the_rows_left_and_entered(state: GameState) -> None:
    state.apply(Frame(0, moves=[7, AT + WIDTH]))
    assert state.actor_at(AT + WIDTH) is state.actors[7]
    assert state.changed_rows == {30, 31}


def test_a_square_out_of_view_is_remembered(state: GameState) -> None:
    state.apply(Frame(0, cells=[AT - WIDTH, 2]))
    assert (state.terrain_at(AT - WIDTH).name, state.in_view(AT - WIDTH)) == ("floor", False)
    assert state.changed_rows == {29}


def test_a_new_floor_forgets_the_map_but_not_the_pack(state: GameState) -> None:
    state.apply(Frame(0, piles=[PileView(AT, "a rock", "*", "grey")]))
    state.apply(Frame(0, floor=FloorView("bree", "Bree", 0, 0, 2, 2), at=1, cells=[1, 3]))
    assert (state.cells, state.actors, state.piles) == ([0, 3, 0, 0], {}, {})
    assert state.items[POTION.id] == POTION


def test_sites_and_laws_last_until_replaced_or_the_floor_is_left(state: GameState) -> None:
    bree = SiteView("bree", "Bree", AT, "*", "yellow")
    maze = SiteView("maze", "The Maze", AT + WIDTH, ">", "red")
    state.apply(Frame(0, sites=[bree], laws=["Peaceful"]))
    state.changed_rows.clear()
    state.apply(Frame(0, sites=[maze]))
    assert (state.sites, state.laws) == ({maze.cell: maze}, ["Peaceful"])
    assert state.changed_rows == {30, 31}
    state.apply(Frame(0, floor=FloorView("maze", "The Maze", 25, 37, 2, 2)))
    assert (state.sites, state.laws) == ({}, [])


def test_items_are_split_between_pack_and_equipment(state: GameState) -> None:
    state.apply(Frame(0, items_gone=[3]))
    assert (state.pack, state.equipment) == ([POTION, SCROLL], [BOW])


def test_an_absent_queue_is_empty_but_an_absent_shop_is_unchanged(state: GameState) -> None:
    state.apply(Frame(2, queue=[2], shop=ShopView("Armoury")))
    assert [state.finished(seq) for seq in (1, 2, 3)] == [True, False, False]
    state.apply(Frame(2))
    assert state.finished(2) and state.shop is not None
    state.apply(Frame(2, shop=ShopView()))
    assert state.shop is None


def test_squares_and_terrain_that_do_not_exist_do_no_harm(state: GameState) -> None:
    state.apply(Frame(0, cells=[-1, 3, 10**9, 3, AT, 999, 5], moves=[99, 0], gone=[99]))
    assert state.cells[-1] == 0
    assert state.terrain_at(AT).name == "unknown"
