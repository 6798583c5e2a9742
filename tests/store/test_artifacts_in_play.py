"""Whatever is done with artifacts, and whenever the server dies, each is in one place or none."""

from random import Random

import pytest

from barrowdeep.net import keeper
from barrowdeep.world.artifacts import Tenure
from barrowdeep.world.chronicle import DAY
from tests.store.artifact_play import ABSENCE_SECONDS, ArtifactPlay
from tests.store.kept_world import KeptWorld
from tests.store.small_world import small_content

TIMES_EACH = 5

# A seed for each game, rather than every game twice.
pytestmark = pytest.mark.parametrize(
    ("engine", "seed"), [("sqlite", 1), ("sqlite", 2), ("postgresql", 3)]
)


@pytest.fixture
def game(seed, address, tmp_path, monkeypatch):
    seeds = Random(seed)
    monkeypatch.setattr(keeper, "Random", lambda: Random(seeds.random()))
    tenure = Tenure("absence", ABSENCE_SECONDS / DAY)
    kept = KeptWorld(address, tmp_path, small_content(), tenure)
    yield ArtifactPlay(kept, seed)
    kept.close()


async def test_the_registry_stays_true_through_play_and_crashes(game):
    kept, rng, crashes = game.kept, game.rng, 0
    deeds = list(game.DEEDS) * TIMES_EACH
    for deed in rng.sample(deeds, len(deeds)):
        await game.do(deed)
        assert kept.copies() == kept.registered(), deed.__name__
        # The server commits when something waits to be shown, and otherwise only now and then.
        if not kept.show() or rng.random() < 0.3:
            await kept.keeper.saver.commit()
        assert kept.audit() == [], deed.__name__
        if rng.random() < 0.3:
            crashes += 1
            kept.crash()
            assert kept.milestones() == kept.shown, deed.__name__
            assert kept.copies() == kept.registered(), deed.__name__

    assert crashes and [deed.__name__ for deed in game.DEEDS if not game.done[deed.__name__]] == []


async def test_a_crash_before_a_milestone_is_committed_undoes_all_of_it_unseen(game):
    kept = game.kept
    await game.do(ArtifactPlay.held_by_the_deleted)
    await game.do(ArtifactPlay.boss_drop_and_find_at_once)
    assert "stone_of_lore" in kept.copies() and not kept.show()

    kept.crash()
    assert "stone_of_lore" not in kept.copies()
    assert kept.copies() == kept.registered() and kept.audit() == []
