"""f-puzzles and SudokuPad, whose long links hold JSON."""
