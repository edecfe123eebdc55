title: Country Road
aliases: [country]
credit: First published by Nikoli.
solution: a loop
rules:
  - there is one loop
  - the loop visits each outlined region exactly once
  - a number counts the cells on the loop in its region
  - each pair of cells across a region border has at least one cell on the loop
  - the loop crosses no thick line inside a region
  - each pair of cells with a thick line between them has at least one cell on the loop
look: dashed lines
puzzlink:
  names: [country]
  body: labelled rooms
  flags:
    e: the loop may leave regions out
penpa: [country road]
example:
  grid: |
    6 . . . 2
    . . . . .
    . . . . .
    2 4 . . .
    . . . . .
  regions: |
    A A B B C
    A A B C C
    A A B C C
    D E E E C
    D E E E C
