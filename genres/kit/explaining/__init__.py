"""Walkthroughs: what follows next in a puzzle of any genre, and why. `walk.explain` makes one."""
