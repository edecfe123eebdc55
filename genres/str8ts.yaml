title: Str8ts
aliases: [straights]
credit: Invented by Jeff Widderich and Andrew Stuart (2008).
solution: numbers in the white cells
task: Fill the white cells with numbers from 1 up to the width of the grid.
rules:
  - no number repeats in a row or column
  - each run holds consecutive numbers, in any order
  - black cells are holes: Nothing is written in a black cell.
  - a number on a black cell is not repeated in its row and column:
      A number on a black cell is in no run, and is not repeated in its row or column.
  - a given number says what its cell holds
look: [plain black cells]
example:
  grid: |
    # . 1 # .
    . . . . .
    . 4 # . .
    . . . 1 .
    . # . . #1
