title: Sudoku
credit: Attributed to Howard Garns (1979).
solution: numbers
rules:
  - each row, column and box holds every number once:
      Every row, column and outlined region holds each number once.
  - a given number says what its cell holds
  - no number repeats in a cage; a number is the sum in its cage:
      No number is twice in a dashed cage, and a small number in its corner is the cage's sum.
  - numbers rise along each thermometer
puzzlink:
  names: [sudoku]
  body: numbers
penpa: [classic, sudoku]
example:
  grid: |
    . 3 . 1
    . . 3 .
    . 1 . .
    . . . 2
