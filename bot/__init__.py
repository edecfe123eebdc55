"""Gridmaster: logic-puzzle contests for Discord and the terminal."""
