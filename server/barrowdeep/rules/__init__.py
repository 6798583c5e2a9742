"""Play on one floor. Synchronous: the clock and the dice belong to the floor."""
