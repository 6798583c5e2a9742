"""A floor's clock, its pace, and whose turn it is."""
