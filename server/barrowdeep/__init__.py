"""The Barrowdeep server."""
