rules: [no number is twice on any long diagonal]
words: ((main|long|either|each) )?diagonals?|(?<=sudoku )x
