"""Getting from one floor to another."""
