"""Floor builders, population and feelings."""
