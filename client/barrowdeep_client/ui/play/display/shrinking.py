"""Fitting a map into a smaller window."""

from collections.abc import Iterator
from itertools import chain, pairwise


def _shares(extent: int, parts: int) -> list[slice]:
    """Position `p` falls in share `p * parts // extent`."""
    edges = (-(-part * extent // parts) for part in range(parts + 1))
    return [slice(*ends) for ends in pairwise(edges)]


def blocks(rows: list[list[int]], across: int, size: tuple[int, int]) -> Iterator[list[list[int]]]:
    """For each row of a window of `size`, the squares that fall in each of its columns."""
    columns = _shares(across, size[0])
    for share in _shares(len(rows), size[1]):
        band = rows[share]
        if len(band) == 1:
            yield [band[0][column] for column in columns]
        else:
            yield [list(chain(*[row[column] for row in band])) for column in columns]
