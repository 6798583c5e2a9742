"""A bot that leads a band through its continent's quest."""
