"""Making characters, and the figures that follow from what they are."""
