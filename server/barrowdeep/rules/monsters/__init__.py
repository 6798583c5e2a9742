"""Where monsters come from and what they do."""
