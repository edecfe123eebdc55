title: Slant
aliases: [gokigen, gokigen-naname]
credit: First published by Nikoli.
solution: diagonals
rules:
  - a number on a grid point counts the diagonals that end there
  - the diagonals close no circuit
look: dashed lines
puzzlink:
  names: [gokigen]
  body: numbers on points
  harmless: cd
penpa: [slant (gokigen)]
example:
  corners: |
    . . . . 1
    1 1 . 3 1
    . 4 . 1 .
    . 2 2 . .
    . . . . 1
