title: Aquarium
aliases: [aquaplace, water-fun]
credit: Invented by Naoki Inaba.
solution: shading
task: Shade some cells to stand for water. The outlined regions are tanks.
rules:
  - a number outside counts the shaded cells in its row or column
options:
  reading:
    bodies:
      - the shaded cells settle like water in each region
    whole-tanks:
      - the shaded cells fill each region from the bottom to one level
puzzlink:
  names: [aquarium]
  body: tanks and totals
  harmless: r
examples:
  - reading: bodies
    regions: |
      A A A A B
      A C C A B
      D D C C B
      D D C C B
      E D C C C
    outside:
      top: 3 4 4 3 1
      left: 0 3 4 4 4
  - reading: whole-tanks
    regions: |
      A A B B B
      A A C C B
      C C C C B
      D C C C C
      E E C C C
    outside:
      top: 4 4 2 2 2
      left: 2 2 0 5 5
