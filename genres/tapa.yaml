title: Tapa
credit: Invented by Serkan Yürekli.
solution: shading
rules:
  - at least one cell is shaded; the shaded cells form one connected area
  - no 2x2 block is all shaded
  - clues are unshaded
  - a clue gives the runs of shaded cells round it, in any order
puzzlink:
  names: [tapa]
  body: runs
example:
  grid: |
    2 . 5 . .
    4 . . . .
    . . . 4 .
    . . . 1,3 .
    2 . . . .
