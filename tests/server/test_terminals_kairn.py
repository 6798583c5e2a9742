"""Kairn in the real client, against the real server."""

from tests.support.server import PASSWORD, command
from tests.support.terminal import CTRL_N, ENTER

DOWN = "\x1b[B"
SPEND_POINTS = "*" + DOWN + "*" + DOWN + "*" + ENTER


async def test_a_newcomer_forms_a_band_and_casts_with_a_companion(process, open_terminal):
    process.start()
    terminal = open_terminal(command("barrowdeep", process.url))
    for prompt, keys in [
        ("Log in", "Ann" + ENTER + CTRL_N),
        ("Again", PASSWORD + ENTER + PASSWORD + ENTER),
        ("Kairn Human", "i"),
        ("Choose a class", "a"),
        ("Name your", "Ann" + ENTER),
        ("points left", SPEND_POINTS),
        ("extra skills", "ffff" + ENTER),
        ("Offence", ENTER),
        ("A guild will find you companions", "/"),
        ("Walk to where?", "a"),
        ("Call an adventurer", "CBorin" + ENTER),
        ("which race?", "d"),
        ("Borin, Kairn Dwarf", SPEND_POINTS),
        ("which profession?", "c"),
        ("extra skills", "iiii" + ENTER),
        ("Offence", ENTER),
        ("Blesser 1, on the roll", "b"),
        ("Join the band", "j"),
        ("2 Borin", "b"),
        ("Take in hand", "c"),
        ("@ Borin", "m"),
        ("Heal 1-10", "a"),
        ("on whom?", "a"),
        ("You cast Heal 1-10", ""),
    ]:
        terminal.expect(prompt)
        terminal.type(keys)
