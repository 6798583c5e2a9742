"""One handler for each player command."""
