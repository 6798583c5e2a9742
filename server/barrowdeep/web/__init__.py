"""What the server shows over plain HTTP: its page and its metrics."""
