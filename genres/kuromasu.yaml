title: Kuromasu
aliases: [kurodoko]
credit: First published by Nikoli.
solution: shading
rules:
  - at least one cell is shaded; no two shaded cells share an edge
  - the unshaded cells form one connected area
  - clues are unshaded
  - a number counts the unshaded cells that it sees, itself included
look: circled numbers
puzzlink:
  names: [kurodoko]
  body: numbers
penpa: [kuromasu, kurodoko]
example:
  grid: |
    . 7 . 6 .
    6 . . . .
    . . 4 . .
    . . . . .
    . . . . 2
