"""The settings reference and the built-in content, shipped as package data."""
