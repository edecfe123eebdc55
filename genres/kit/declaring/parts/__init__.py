"""What a puzzle may have besides clues in cells and regions: one kind a module."""
