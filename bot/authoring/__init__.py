"""From what a setter writes to a proved, frozen contest."""
