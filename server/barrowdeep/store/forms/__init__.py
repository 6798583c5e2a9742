"""Each part of the live world, to and from its saved form."""
