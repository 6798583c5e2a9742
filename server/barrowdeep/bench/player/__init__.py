"""Bots that play the game fairly, and the means to run and judge them."""
