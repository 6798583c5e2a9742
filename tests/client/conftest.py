from types import SimpleNamespace

import pytest

from barrowdeep_client.ui import director
from barrowdeep_client.ui.play import stairs, tips
from barrowdeep_client.ui.play.together import trade


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Flashes, tips, held keys and a trade's second look last until a test moves `now` on."""
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(director, "time", clock)
    for module in (stairs, tips, trade):
        monkeypatch.setattr(module, "monotonic", clock.monotonic)
    return clock
