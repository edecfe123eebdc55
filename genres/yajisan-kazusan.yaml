title: Yajisan-Kazusan
aliases: [yajikazu]
credit: First published by Nikoli.
solution: shading
clues: numbers with arrows, question marks
rules:
  - no two shaded cells share an edge
  - the unshaded cells form one connected area
  - an unshaded number counts the shaded cells along its arrow:
      An unshaded number counts the shaded cells along its arrow, to the edge of the grid. A shaded
      number says nothing, and may be true or false.
puzzlink:
  names: [yajikazu]
  body: arrows
example:
  grid: |
    . . . . 1v
    1> . . 1< .
    . 1v . 2^ 2<
    . 0^ . . .
    2^ . 1< 0< .
