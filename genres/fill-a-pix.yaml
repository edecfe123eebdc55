title: Fill-a-Pix
aliases: [mosaic]
credit: Invented by Trevor Truran.
solution: shading
rules:
  - a number counts the shaded cells in its 3x3 block:
      A number counts the shaded cells among its own and the eight round it.
example:
  grid: |
    . 1 0 . 1
    . . 3 . .
    1 . . 6 5
    . . 5 6 .
    1 2 . . .
