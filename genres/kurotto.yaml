title: Kurotto
credit: First published by Nikoli.
solution: shading
rules:
  - at least one cell is shaded
  - clues are unshaded: Circles, with or without a number, are never shaded.
  - a number counts all the cells of the shaded groups that share an edge with it
look: circled numbers
puzzlink:
  names: [kurotto]
  body: numbers
example:
  grid: |
    . . 2 . .
    . . . . .
    . 3 4 . .
    . . 0 7 .
    . 1 . . .
