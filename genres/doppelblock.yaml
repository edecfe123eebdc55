title: Doppelblock
credit: Invented by Naoki Inaba.
solution: numbers from 1 to the width less 2 and black cells
task: Blacken some cells, and fill the others with numbers from 1 up to the width of the grid less 2.
rules:
  - each row and column holds every number once:
      Each row and column has two black cells, and each number once.
  - an outside number is the sum between the black cells in its line:
      A number outside is the sum between the two black cells of its line, so 0 if they are neighbours.
  - a given number says what its cell holds
puzzlink:
  names: [doppelblock]
  body: totals and numbers
example:
  outside:
    top: 3 3 . . 6
    left: . . 2 3 4
