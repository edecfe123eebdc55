title: Araf
credit: Invented by Naoki Inaba.
solution: regions
rules:
  - each region holds two clues: Each holds exactly two circles.
  - each region's size is between its two numbers
look: dashed lines, circled numbers
puzzlink:
  names: [araf]
  body: numbers
example:
  grid: |
    5 . . 3 3
    4 . . . .
    . 6 . 5 4
    . 6 2 . 2
    . . 5 . 7
