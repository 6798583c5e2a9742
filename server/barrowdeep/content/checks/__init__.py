"""What types alone cannot check in content."""
