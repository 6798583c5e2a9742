"""The benchmarks run the workload they describe. Their speed is not judged here."""

import pytest

from barrowdeep.bench import load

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
    monkeypatch.setattr(load, "WARM_UP_SECONDS", 0.2)


@pytest.mark.parametrize("name", load.SCENARIOS)
def test_a_scenario_reports_on_its_workload(name):
    scenario = load.SCENARIOS[name]
    report = load.run(scenario, players=8, seconds=1)
    assert report.keys() >= KEYS
    assert report["errors"] == 0
    assert report["actions_per_s"] > 0
    assert report["bytes_per_action"] > 0
    if scenario.arena:
        assert report["floors"] == 2
        assert report["monsters"] >= 2 * 50
        assert report["monsters_awake"] >= report["monsters"] // 4
