title: Nurimisaki
credit: First published by Nikoli.
solution: shading
rules:
  - at least one cell is shaded; the unshaded cells form one connected area
  - no 2x2 block is all one colour
  - every clue is a cape: >-
      A circle is a cape: an unshaded cell that shares an edge with exactly one other.
  - every cape has a clue: Every cape has a circle.
  - a number counts the unshaded cells that it sees, itself included
look: circled numbers
puzzlink:
  names: [nurimisaki]
  body: numbers
example:
  grid: |
    2 . . . 5
    . . ? . .
    ? . . . .
    . . . . .
    . . . . ?
