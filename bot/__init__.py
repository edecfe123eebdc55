"""Gridmaster: logic-puzzle contests for Discord and the terminal."""

VERSION = "0.2.0"
