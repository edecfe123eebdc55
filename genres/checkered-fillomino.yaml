title: Checkered Fillomino
base: fillomino
rules:
  - two colours can tell neighbouring regions apart
look: checkered
example:
  grid: |
    . 4 . . .
    . . . 6 6
    4 1 . 6 .
    . . . . .
    . 4 . . 2
