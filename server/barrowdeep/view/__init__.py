"""What one player may know, as protocol messages. All wording lives here."""
