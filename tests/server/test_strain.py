import pytest

from barrowdeep.net.strain import LONGEST_GAP, USUAL_GAP, Strain


def _gap_after(*shares):
    strain = Strain()
    for busy in shares:
        strain.note_sample(busy)
    return strain.bystander_gap


def test_one_hiccup_does_not_slow_anyones_picture():
    assert _gap_after(*[0.1] * 20, 1) == USUAL_GAP


def test_a_busy_server_sends_fewer_frames_but_never_stops():
    assert USUAL_GAP < _gap_after(*[0.6] * 20) < LONGEST_GAP
    assert _gap_after(*[1] * 20) == pytest.approx(LONGEST_GAP)


def test_it_recovers_within_four_samples():
    assert _gap_after(*[1] * 20, *[0.05] * 4) == USUAL_GAP
