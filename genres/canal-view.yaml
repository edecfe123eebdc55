title: Canal View
aliases: [canal]
credit: Invented by Prasanna Seshadri.
solution: shading
rules:
  - the shaded cells form one connected area
  - no 2x2 block is all shaded
  - clues are unshaded
  - a number counts the shaded cells that it sees, not counting itself:
      A number counts the shaded cells in the unbroken lines that start beside it, up, down, left
      and right.
puzzlink:
  names: [canal]
  body: numbers
example:
  grid: |
    . 3 . . .
    . 0 . . .
    . . . . .
    . . . 7 .
    . . 4 . .
