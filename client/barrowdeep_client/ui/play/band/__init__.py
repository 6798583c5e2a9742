"""Leading a band of companions, and the houses that serve one."""
