title: Mochikoro
credit: First published by Nikoli.
solution: shading
rules:
  - each unshaded group is a rectangle
  - the unshaded cells hang together through their corners: The rectangles all hang together through their corners.
  - no 2x2 block is all shaded
  - clues are unshaded
  - each unshaded group holds at most one clue
  - a number is the size of its group
puzzlink:
  names: [mochikoro]
  body: numbers
example:
  grid: |
    . 1 . . .
    . . . . 3
    2 . . . .
    . . . . 8
    . . . . .
