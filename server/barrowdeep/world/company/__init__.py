"""What players do with one another."""
