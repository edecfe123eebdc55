title: Fillomino
credit: First published by Nikoli.
solution: regions numbered with their size
rules:
  - each cell holds the size of its region
  - regions of the same size never share an edge
  - a number counts the cells of its region:
      Some numbers are given. A region may hold several of them or none, and may be larger than
      them all.
  - a thick line lies between two different regions
look: dashed lines
puzzlink:
  names: [fillomino, fillomino01]
  body: numbers + optional walls
  flags:
    t: no region is larger than 3
example:
  grid: |
    3 . 6 2 2
    . . . . .
    . . 1 . .
    . 1 . 4 5
    . . . 2 .
