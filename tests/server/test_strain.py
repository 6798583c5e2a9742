from barrowdeep.net.strain import LONGEST_GAP, USUAL_GAP, Strain


def _gap_after(*lateness):
    strain = Strain()
    for late in lateness:
        strain.note_ring(late)
    return strain.bystander_gap


def test_one_long_hiccup_does_not_slow_anyones_picture():
    assert _gap_after(*[0.0005] * 200, 30) == USUAL_GAP


def test_a_server_that_keeps_falling_behind_sends_fewer_frames_but_never_stops():
    assert USUAL_GAP < _gap_after(*[0.005] * 200) < LONGEST_GAP
    assert _gap_after(*[5] * 200) == LONGEST_GAP


def test_it_recovers_within_a_second():
    assert _gap_after(*[5] * 200, *[0] * 200) == USUAL_GAP
