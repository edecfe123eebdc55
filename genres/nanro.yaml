title: Nanro
credit: First published by Nikoli.
solution: numbers that count their region
rules:
  - each number says how many cells of its region are numbered
  - all the numbered cells are connected
  - no 2x2 block is all numbered
  - numbers across a region border are never equal
  - a given number says what its cell holds
puzzlink:
  names: [nanro]
  body: old or new borders + numbers
example:
  grid: |
    2 . 2 . .
    . . . . 6
    . . 6 . .
    2 . . . .
    . 2 . . .
  regions: |
    A A B B C
    A C C C C
    D C C C C
    D E E C C
    D D D C C
