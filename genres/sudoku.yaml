title: Sudoku
credit: Attributed to Howard Garns (1979).
solution: numbers
rules:
  - each row, column and box holds every number once:
      Every row, column and outlined region holds each number once.
  - a given number says what its cell holds
  # Each of the rest is told only where a puzzle has its marks. Wide marks come first, to lie beneath.
  - no number repeats in an extra region:
      No number is twice in a grey region. Small letters, if any, tell one from another.
  - a maximum cell is larger than its neighbours:
      A grey cell whose arrows point out (max) is larger than each neighbour without that mark.
  - a minimum cell is smaller than its neighbours:
      A grey cell whose arrows point in (min) is smaller than each neighbour without that mark.
  - each grey circle holds one odd number: A grey circle holds an odd number.
  - each grey square holds one even number: A grey square holds an even number.
  - each purple line holds consecutive numbers, in any order:
      A purple line (renban) holds consecutive numbers in any order, none twice.
  - any three cells in a row on an orange line hold a low, a middle and a high number:
      Any three cells that follow each other on an orange line (entropic) hold a low, a middle and a
      high number. In a 9x9 those are 1-3, 4-6 and 7-9; in any size, the nearest to thirds.
  - no number repeats in a cage; a number is the sum in its cage:
      No number is twice in a dashed cage, and a small number in its corner is the cage's sum.
  - numbers rise along each thermometer
  - region borders cut a blue line into pieces with equal sums
  - neighbours on a green line differ by at least half the largest number
  - a grey line reads the same from either end
  - the numbers on a line between two circles lie between those in the circles
  - the numbers along an arrow add up to the number in its circle
  - a white dot joins numbers that differ by 1
  - a black dot joins a number and its double
  - an X joins numbers that add up to 10, and a V to 5
  - the numbers in a circle on a corner are in the four cells round it
  - a number is the sum along its diagonal:
      A number outside with an arrow is the sum along that diagonal, where numbers may repeat.
  - a sandwich clue is the sum between the smallest and largest numbers in its line:
      A number beside a row or column is the sum between the 1 and the largest number there.
  - no number repeats on the marked diagonal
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
