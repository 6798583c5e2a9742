import pytest

from tests.store.saved_world import SavedWorld


@pytest.fixture
def saved(address, tmp_path):
    saved = SavedWorld(address, data=tmp_path)
    yield saved
    saved.database.close()
