"""What a player is shown of its band."""
