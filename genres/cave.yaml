title: Cave
credit: Invented by Gesaku (Nikoli, 1996).
solution: shading
rules:
  - at least one cell is unshaded; the unshaded cells form one connected area:
      The unshaded cells form one connected area, the cave.
  - each group of shaded cells touches the edge of the grid
  - clues are unshaded
  - a number counts the unshaded cells that it sees, itself included
key: unshaded
look: dashed lines
puzzlink:
  names: [cave, bag, corral, correl]
  body: numbers
example:
  grid: |
    . 4 . . .
    . 5 7 4 5
    . . . . .
    . . . 3 .
    . 3 . . .
