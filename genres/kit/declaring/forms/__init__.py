"""The forms that a solution takes: one a module, with its variables, drawing and keys."""
