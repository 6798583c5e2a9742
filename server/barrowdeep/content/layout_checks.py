"""The terrain that a dungeon's layout fields name."""

from collections.abc import Iterable, Iterator

from barrowdeep.content.places import Dungeon


def layout_references(dungeon: Dungeon) -> Iterator[tuple[str, str]]:
    """Each field, with a terrain id that it needs to exist."""
    named: dict[str, Iterable[str | None]] = {
        "last_patches": dungeon.last_patches,
        "scatter": dungeon.scatter,
        "masonry": [dungeon.masonry],
        "paving": [dungeon.paving],
        "expanse": [dungeon.expanse],
        "shore": [dungeon.shore],
        "hidden_ways": dungeon.hidden_ways,
        "glowing": dungeon.glowing,
    }
    for field, terrain_ids in named.items():
        yield from ((field, terrain_id) for terrain_id in terrain_ids if terrain_id is not None)
