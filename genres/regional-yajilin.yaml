title: Regional Yajilin
aliases: [yajilin-regions]
credit: Invented by Naoki Inaba.
solution: a loop and shading
rules:
  - no two shaded cells share an edge: No two shaded cells share an edge, even across a border.
  - there is one loop
  - the loop passes through every unshaded cell
  - a number counts the shaded cells in its region:
      A number counts the shaded cells in its region. Its own cell is like any other.
puzzlink:
  names: [yajilin-regions, yajirin-regions]
  body: rooms
  flags:
    o: shaded cells lie outside the loop
penpa: [regional yajilin]
example:
  grid: |
    . . 3 . .
    . . . . .
    0 . . . .
    . . . . 0
    . . . . .
  regions: |
    A A B B B
    A A B B B
    C B B B B
    C C B B D
    C C D D D
