"""The benchmarks run the workload they describe. Their speed is not judged here."""

import pytest
from typer.main import get_command

from barrowdeep.bench import administration
from barrowdeep.bench.load import abuse, bots, lifetime, scenarios, stage
from barrowdeep.bench.load.stage import Hosting
from barrowdeep.cli import admin
from tests.support.server import DEADLINE

KEYS = {
    "players",
    "floors",
    "monsters",
    "actions_per_s",
    "cpu_us_per_action",
    "p50_ms",
    "p99_ms",
    "rss_mb",
    "bytes_per_action",
    "errors",
}


@pytest.fixture(autouse=True)
def short_warm_up(monkeypatch):
    monkeypatch.setattr(scenarios, "WARM_UP_SECONDS", 0.1)
    monkeypatch.setattr(bots.Climber, "RATE", 2)
    # A busy machine may be slow to answer. The wait ends as soon as it has.
    monkeypatch.setattr(scenarios, "_DRAIN_SECONDS", DEADLINE)


# The crowd is the walk at another rate, and the walk includes the echo.
@pytest.mark.parametrize("name", [name for name in scenarios.SCENARIOS if name != "crowd"])
def test_a_scenario_reports_on_its_workload(name):
    scenario = scenarios.SCENARIOS[name]
    report = scenarios.run(scenario, players=8, seconds=0.6, hosting=Hosting(tls=name == "town"))
    assert report.keys() >= KEYS
    assert report["error_kinds"] == {}
    assert (report["actions_per_s"] > 0) == (name != "idle")
    # A quick one rounds to 0.0, so that pauses are measured is tested on the server itself.
    assert report["longest_pause_ms"].keys() == {"checkpoint", "collector"}
    if name == "stairs":
        assert report["new_floors_per_s"] > 0
    elif scenario.arena.depths:
        assert report["floors"] == 2
        assert report["monsters"] >= 2 * 50
        assert report["monsters_awake"] >= report["monsters"] // 4


@pytest.mark.parametrize(
    ("costs", "echo_us", "times_echo"),
    [((120, 30, 50), 40, 3), ((120, None, 50), None, None), ((None, 30, 50), 40, None)],
)
def test_a_run_too_short_for_the_cpu_clock_has_no_ratio_to_the_echo(costs, echo_us, times_echo):
    compared = scenarios.against_echo(*({"cpu_us_per_action": cost} for cost in costs))
    assert compared == {"echo_us": echo_us, "times_echo": times_echo}


def test_the_soak_has_players_come_and_go_and_change_floors(monkeypatch):
    monkeypatch.setattr(lifetime, "_STAY_SECONDS", 0.4)
    monkeypatch.setattr(bots, "_ROVES_AT", 0.3)
    report = lifetime.soak(4, 0.2, Hosting())
    assert report["error_kinds"] == {}
    assert report["floors_entered"] > report["visits"] == 6


def test_every_kind_of_abuse_is_tried_and_no_honest_bot_is_lost():
    # On a busy machine, a second may pass before any abuser has been answered.
    for seconds in (1, 4, 16):
        report = abuse.run(players=4, seconds=seconds, hosting=stage.Hosting())
        assert len(report["abuse"]) == 7 and all(report["abuse"].values())
        assert report["error_kinds"] == {}
        if {"malformed", "too_fast"} <= report["refusals"].keys() and report["log_kb"] > 0:
            return
    pytest.fail(f"the abuse left too little trace: {report}")


def test_the_admin_benchmark_times_every_command():
    def leaves(command, path=()):
        for name, inner in getattr(command, "commands", {}).items():
            yield from leaves(inner, (*path, name))
        if not hasattr(command, "commands"):
            yield " ".join(path)

    every = set(leaves(get_command(admin.app)))
    timed = [f"{line} " for line in (*administration.STOPPED, *administration.LIVE)]
    assert len(every) > 50
    assert {name for name in every if not any(it.startswith(f"{name} ") for it in timed)} == set()
