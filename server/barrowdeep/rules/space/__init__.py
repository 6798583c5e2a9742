"""Where things are on a floor, and what can be seen and reached."""
