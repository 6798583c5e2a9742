"""The real client, in real terminals, against the real server."""

import signal

from tests.support.server import DEADLINE, PASSWORD, command, query
from tests.support.terminal import CTRL_C, CTRL_N, ENTER

BREE_LANDMARK = "#1#"
"""The door of the General Store, west of the square."""


def register_and_create(terminal, name):
    for prompt, keys in [
        ("Log in", name + ENTER + CTRL_N),
        ("Again", PASSWORD + ENTER + PASSWORD + ENTER),
        ("Choose a race", ENTER),
        ("Choose a class", ENTER),
        ("Name your", name + ENTER),
    ]:
        terminal.expect(prompt)
        terminal.type(keys)
    terminal.expect(BREE_LANDMARK)


def figures(terminal):
    """Where each @ stands on the map, measured from the landmark."""
    rows = terminal.rows
    for top, row in enumerate(rows):
        if (left := row.find(BREE_LANDMARK)) >= 0:
            return {
                (x - left, y - top)
                for y, line in enumerate(rows)
                for x, glyph in enumerate(line)
                if glyph == "@" and x >= left
            }
    return set()


def all_see(terminals, places):
    for terminal in terminals:
        terminal.until(lambda terminal=terminal: figures(terminal) == places)


def say(speaker, name, words, listener):
    speaker.type(":" + words + ENTER)
    listener.until(lambda: any(name in row and words in row for row in listener.rows))


async def test_two_people_play_together_through_a_resize_and_a_restart(process, open_terminal):
    process.start()
    both = ann, bob = [open_terminal(command("barrowdeep", process.url)) for _ in range(2)]
    register_and_create(ann, "Ann")
    [(x, y)] = ann.until(lambda: figures(ann))
    ann.type("l")
    all_see([ann], {(x + 1, y)})
    register_and_create(bob, "Bob")
    all_see(both, {(x + 1, y), (x, y)})

    ann.type("l")
    all_see(both, {(x + 2, y), (x, y)})
    bob.type("j")
    places = {(x + 2, y), (x, y + 1)}
    all_see(both, places)
    say(ann, "Ann", "well met", bob)
    say(bob, "Bob", "and you", ann)

    ann.resize(30, 8)
    ann.resize(132, 43)
    ann.until(lambda: ann.rows[-1].strip() and any(row[100:].strip() for row in ann.rows))
    all_see(both, places)

    assert process.terminate() == 0
    for terminal in both:
        terminal.expect("Reconnecting")
    process.start()
    for terminal in both:
        terminal.expect("Connected again.")
    all_see(both, places)
    bob.type("h")
    all_see(both, {(x + 2, y), (x - 1, y + 1)})

    assert not ann.is_restored()
    ann.type(CTRL_C)
    assert ann.exit_status() == 0
    all_see([bob], {(x - 1, y + 1)})
    bob.process.terminate()
    assert bob.exit_status() == 128 + signal.SIGTERM


def test_play_hosts_a_world_for_as_long_as_its_client_runs(data, open_terminal):
    play = command("barrowdeep-server", "--data", data, "--port", 0, "--play")
    host = open_terminal(play)
    register_and_create(host, "Ann")
    ann_s_column = "SELECT x FROM characters WHERE name = 'Ann'"
    [(start,)] = query(data, ann_s_column)

    guest = open_terminal(play)
    register_and_create(guest, "Bob")
    host.until(lambda: len(figures(host)) == 2)
    guest.type(CTRL_C)
    assert guest.exit_status() == 0
    host.until(lambda: len(figures(host)) == 1)

    [(x, y)] = figures(host)
    host.type("l")
    all_see([host], {(x + 1, y)})
    host.type(CTRL_C)
    assert host.exit_status() == 0
    assert query(data, ann_s_column) == [(start + 1,)]
    assert "the server has stopped" in (data / "server.log").read_text()


def test_a_server_that_plays_stops_when_its_terminal_has_gone(data, open_terminal):
    host = open_terminal(command("barrowdeep-server", "--data", data, "--port", 0, "--play"))
    host.expect("Log in")
    host.vanish()
    host.process.wait(DEADLINE)
    assert "the server has stopped" in (data / "server.log").read_text()


def test_ending_a_server_that_plays_ends_its_client_too(data, open_terminal):
    host = open_terminal(command("barrowdeep-server", "--data", data, "--port", 0, "--play"))
    host.expect("Log in")
    host.process.terminate()
    assert host.exit_status() == 0
