"""Gridmaster: logic-puzzle contests for Discord and the terminal."""

import compat  # noqa: F401  Released names that have moved stay importable.
