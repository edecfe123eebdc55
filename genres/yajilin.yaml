title: Yajilin
aliases: [yajirin]
credit: First published by Nikoli.
solution: a loop and shading
clues: numbers with arrows, question marks
rules:
  - no two shaded cells share an edge
  - there is at most one loop; each cell without a clue is shaded or on the loop:
      One closed loop passes through all the cells that are neither shaded nor clues. It enters no
      cell twice.
  - clues are empty: Clue cells are not shaded, and the loop does not enter them.
  - a number counts the shaded cells along its arrow
puzzlink:
  names: [yajilin, yajirin]
  body: arrows
  harmless: b
  flags:
    o: shaded cells lie outside the loop
example:
  grid: |
    . . . . .
    . 1> . . .
    . . . . .
    . . 1^ . .
    . . . . .
