title: Shakashaka
credit: Invented by Guten (Nikoli, 2008).
solution: triangles
clues: blocks
rules:
  - clues are empty; there is at least one triangle:
      There is at least one, and none is in a black cell.
  - every white area is a rectangle, upright or at 45 degrees
  - a number counts the triangles that share an edge with it
look: dashed lines
puzzlink:
  names: [shakashaka]
  body: blocks
example:
  grid: |
    # . . . #
    . . . . 2
    . . . . .
    . . . . .
    0 . . # .
