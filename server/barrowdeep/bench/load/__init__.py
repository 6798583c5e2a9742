"""Loading a real server over loopback, and timing it."""
