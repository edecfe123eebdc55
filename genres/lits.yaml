title: LITS
credit: First published by Nikoli.
solution: shading
rules:
  - each region holds one shaded tetromino: >-
      Each outlined region has just four, and they are connected: a tetromino.
  - the shaded cells form one connected area
  - no 2x2 block is all shaded
  - shaded pieces that share an edge differ in shape:
      Tetrominoes of the same shape, even turned or mirrored, never share an edge.
  - each pair of cells with a thick line between them has at most one shaded cell: >-
      No tetromino crosses a thick line inside its region.
puzzlink:
  names: [lits]
  body: old or new borders
  harmless: cd
example:
  regions: |
    A B C C C
    A B B C C
    A B B D D
    A B A D D
    A A A D D
