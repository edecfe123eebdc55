title: Nurikabe
credit: First published by Nikoli.
solution: shading
rules:
  - all shaded cells are connected
  - no 2x2 block is all shaded
  - clues are unshaded
  - each unshaded group holds one clue:
      Each group of unshaded cells, an island, holds exactly one clue.
  - a number counts the cells of its island
puzzlink:
  names: [nurikabe]
  body: numbers
example:
  grid: |
    . . 1 . .
    . . . . .
    . . . . 3
    4 . . . .
    . . . 2 .
