title: Tilepaint
aliases: [tairupeinto]
credit: First published by Nikoli.
solution: shading
rules:
  - each outlined region is all one colour
  - a number outside counts the shaded cells in its row or column
puzzlink:
  names: [tilepaint]
  body: borders + tile sums
example:
  regions: |
    A B B C C
    D B E C F
    D G G F F
    D H H I J
    K H H H J
  outside:
    top: 3 2 3 1 0
    left: 0 2 1 3 3
