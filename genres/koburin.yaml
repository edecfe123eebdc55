title: Koburin
credit: First published by Nikoli.
solution: a loop and shading
rules:
  - no two shaded cells share an edge
  - there is one loop; each cell without a clue is shaded or on the loop:
      One closed loop passes through all the cells that are neither shaded nor clues. It enters no
      cell twice.
  - clues are empty: Clue cells are not shaded, and the loop does not enter them.
  - a number counts the shaded cells that share an edge with it
puzzlink:
  names: [koburin]
  body: small numbers
  harmless: b
  flags:
    o: shaded cells lie outside the loop
    m: a number counts all eight cells round it
example:
  grid: |
    . . 0 . .
    . . . . .
    . . 3 . .
    . . . . .
    . . . . .
