title: Minesweeper
aliases: [mines]
solution: mines
rules:
  - clues are empty: No mine is on a number.
  - a number counts the mines in the eight cells round it
  - the total of mines is given beside the grid
puzzlink:
  names: [mines]
  body: numbers
example:
  grid: |
    3 . 3 . 0
    . . . . .
    3 . . 4 .
    . 1 . . .
    0 . . . 2
