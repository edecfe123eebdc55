title: Four Winds
solution: rays
rules:
  - each empty cell is covered by exactly one line
  - a number counts the cells that its lines cover
example:
  grid: |
    . . 2 . .
    . . . 3 1
    . 3 . . .
    6 . . . .
    . 4 . . .
