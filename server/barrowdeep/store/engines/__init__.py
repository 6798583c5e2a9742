"""What differs between SQLite and PostgreSQL: finding a world, and having it to oneself."""
