"""A competent player of the main world."""
