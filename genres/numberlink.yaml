title: Numberlink
credit: Made popular by Nikoli.
solution: lines between pairs of numbers
rules:
  - each line joins two equal numbers
  - there are no other lines: There are no other lines. Cells may stay empty.
puzzlink:
  names: [numlin, numberlink]
  body: numbers
example:
  grid: |
    4 2 . . 2
    . 3 4 . .
    . . . 3 .
    . . . . .
    1 . . . 1
