"""Things to read: the pages that the server fills, help, past messages, and endings."""
