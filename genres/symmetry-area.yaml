title: Symmetry Area
aliases: [symmarea]
solution: regions numbered with their size
rules:
  - each cell holds the size of its region
  - regions of the same size never share an edge
  - each region is symmetric: Each region looks the same after a half turn.
  - a number counts the cells of its region:
      Some numbers are given. A region may hold several of them or none, and may be larger than
      them all.
  - a thick line lies between two different regions
look: dashed lines
puzzlink:
  names: [symmarea]
  body: numbers + optional walls
  flags:
    t: no region is larger than 3
example:
  grid: |
    . . 5 . 5
    . . 3 . .
    . 1 . 6 .
    2 6 . 1 .
