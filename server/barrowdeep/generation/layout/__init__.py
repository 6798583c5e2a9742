"""The shape of a dungeon floor, before anything lives on it.

To add a builder, write a function that digs into a `Plan`, and name it in `builders.BUILDERS` and
in `content.places.Builder`. The later steps connect whatever it leaves, and furnish it.
"""

from barrowdeep.generation.layout.assembly import lay_out
from barrowdeep.generation.layout.records import Layout, Spot

__all__ = ["Layout", "Spot", "lay_out"]
