"""The messages between a Barrowdeep server and its clients."""

SUBPROTOCOL = "barrowdeep.v1"
DEFAULT_PORT = 18350
MAX_MESSAGE_BYTES = 4096
"""The largest message a server takes from a client."""
