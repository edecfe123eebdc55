"""Slash commands, and the handlers of their buttons and forms."""
