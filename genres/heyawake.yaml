title: Heyawake
aliases: [heyawacky]
credit: First published by Nikoli.
solution: shading
rules:
  - at least one cell is shaded; no two shaded cells share an edge
  - the unshaded cells form one connected area
  - a number counts the shaded cells in its region:
      A number counts the shaded cells in its outlined region. It may be shaded itself.
  - no straight line of unshaded cells crosses two region borders
  - no straight line of unshaded cells crosses two thick lines: >-
      A thick line inside a region counts as a border too.
puzzlink:
  names: [heyawake, heyawacky]
  body: rooms
example:
  grid: |
    0 . . . . 2
    . . . . . .
    . . 3 . . .
    . . . . . 1
    . . . . . .
    . . . 1 . .
  regions: |
    A A A B B C
    A A A B B C
    D D E E E C
    D D E E E F
    D D E E E F
    G G G H H F
