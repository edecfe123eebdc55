title: Five Cells
credit: First published by Nikoli.
solution: regions
rules:
  - each region has five cells
  - a number counts the borders round its cell
  - black cells are holes: Black cells are in no region, and their sides are borders.
look: dashed lines, plain black cells
puzzlink:
  names: [fivecells]
  body: border counts
example:
  grid: |
    . . . 3 .
    . . . . .
    . . 3 2 .
    1 . . . 3
    . 3 . . .
