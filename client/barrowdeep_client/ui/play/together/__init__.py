"""Playing with others: chat, parties, trade and watchers."""
