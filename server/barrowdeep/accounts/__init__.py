"""Passwords, tokens, invitations and bans."""
