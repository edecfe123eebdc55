"""Booklets, charts and the gallery."""
