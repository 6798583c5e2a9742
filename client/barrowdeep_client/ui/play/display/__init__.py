"""What is drawn while playing."""
