"""The world map and the list of dungeons: two pages of one screen."""
