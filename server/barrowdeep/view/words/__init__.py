"""All wording: of events, effects, powers and laws."""
