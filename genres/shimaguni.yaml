title: Shimaguni
aliases: [islands]
credit: First published by Nikoli.
solution: shading
rules:
  - each region has at least one shaded cell; the shaded cells of each region are connected:
      Each outlined region has exactly one connected group of shaded cells.
  - a number counts the shaded cells in its region:
      A number counts the shaded cells in its region. It may be shaded itself.
  - each pair of cells across a region border has at most one shaded cell:
      No two shaded cells face each other across a border.
  - the counts of shaded cells in regions that share an edge differ
puzzlink:
  names: [shimaguni]
  body: rooms
example:
  grid: |
    4 . . 3 .
    . . . . .
    . . . . .
    . 5 . 1 .
    . . . . .
  regions: |
    A A A B B
    A A C B B
    A A C B B
    A D C E E
    D D D D D
