"""The dice notation."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barrowdeep.content.dice import Dice


@pytest.mark.parametrize(
    ("written", "at_level_10"),
    [
        (12, (12, 12)),
        (0, (0, 0)),
        ("d6", (1, 6)),
        (" 2D6 + 1 ", (3, 13)),
        ("3d6+L", (13, 28)),
        ("1d3L", (1, 30)),
        ("2L-1d5", (15, 19)),
    ],
)
def test_rolls_cover_exactly_the_range(written, at_level_10):
    dice, rng = Dice(written), Random(1)
    least, most = at_level_10
    assert dice.bounds(10) == at_level_10
    assert {dice.roll(rng, 10) for _ in range(3000)} == set(range(least, most + 1))


@pytest.mark.parametrize(
    "written",
    ["", "+", "2d", "1d0", "2d6+", "2d6 3", "1 2", "2d6\n", "1.5", "\u0663", "1+" * 99 + "1"],
)
def test_what_is_not_dice_is_refused(written):
    with pytest.raises(ValueError, match="dice"):
        Dice(written)


_PIECES = st.sampled_from([*"dDlL+-+-0123 \n", "d6", "99", "999999999"])


@settings(max_examples=400)
@given(st.lists(_PIECES, max_size=8).map("".join) | st.text(max_size=8), st.integers(0, 255))
def test_any_text_is_refused_or_rolls_within_its_bounds(written, level):
    try:
        dice = Dice(written)
    except ValueError as refusal:
        assert "dice" in str(refusal)
    else:
        least, most = dice.bounds(level)
        assert least <= dice.roll(Random(level), level) <= most
        assert Dice(str(dice)).bounds(level) == (least, most)
