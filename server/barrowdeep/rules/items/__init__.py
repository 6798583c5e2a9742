"""Items: making, keeping and pricing them."""
