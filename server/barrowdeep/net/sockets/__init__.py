"""From a new connection to a stream of messages, within the limits."""
