"""Putting things right: claims, rulings and outages."""
