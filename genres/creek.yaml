title: Creek
credit: First published by Nikoli.
solution: shading
rules:
  - the unshaded cells form one connected area
  - a number on a grid point counts the shaded cells that meet at its point:
      A number counts the shaded cells that meet at its point.
puzzlink:
  names: [creek]
  body: numbers on points
  harmless: cd
example:
  corners: |
    . . 2 . 1 .
    0 . 3 . . .
    . 1 . . . 1
    . 1 . 1 0 .
    1 . . 2 1 .
    0 . . 2 . .
