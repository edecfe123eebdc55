title: Double Choco
aliases: [dbchoco]
credit: First published by Nikoli (2018).
solution: regions
rules:
  - each region is one white part and one grey part of the same shape
  - a number counts the cells of its part:
      A number counts the cells of one part, so half of its region. A region may hold any count of
      numbers.
look: dashed lines
puzzlink:
  names: [dbchoco]
  body: grey cells and numbers
example:
  grid: |
    4 . . . 1
    . . . . .
    . . . . .
    . 2 . . 2
  grey: |
    . . . # #
    . # # # .
    . . # . .
    # . # # #
