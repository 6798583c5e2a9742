"""Pages that the server fills, and those that end a life."""
