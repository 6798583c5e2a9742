import pytest

from tests.store.saved_world import SavedWorld


@pytest.fixture
def saved(tmp_path):
    saved = SavedWorld(tmp_path / "world.db")
    yield saved
    saved.database.close()
