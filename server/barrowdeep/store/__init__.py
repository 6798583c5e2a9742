"""Tables, saved documents and checkpoints."""
