"""The Barrowdeep client: a connection, the state it mirrors, and a terminal UI."""
