title: Sukoro
credit: First published by Nikoli.
solution: numbers from 1 to 4 with gaps
task: Write numbers from 1 to 4 in some cells.
rules:
  - each written number counts the numbered cells that share an edge with it:
      Each number counts the numbered cells that share an edge with it.
  - numbers that share an edge are never equal
  - at least one cell is numbered; all the numbered cells are connected:
      The numbered cells form one connected area.
  - a given number says what its cell holds; clues are numbered:
      A given number stays as it is, and a ? is some number.
puzzlink:
  names: [sukoro]
  body: one digit a cell
example:
  grid: |
    1 3 . . 1
    . . . . .
    . . . . .
    . 1 3 . .
    . . . 3 .
