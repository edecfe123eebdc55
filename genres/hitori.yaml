title: Hitori
credit: First published by Nikoli.
solution: shading
rules:
  - at least one cell is shaded; no two shaded cells share an edge
  - the unshaded cells form one connected area
  - no number is unshaded twice in a row or column
puzzlink:
  names: [hitori]
  body: a number in every cell
example:
  grid: |
    2 5 2 1 3
    5 5 1 3 1
    3 4 2 2 1
    5 3 4 5 4
    2 1 1 4 5
