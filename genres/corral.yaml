title: Corral
credit: Invented by Gesaku (Nikoli, 1996).
same_as: cave
base: bag
puzzlink:
  names: [cave, bag, corral, correl]
  body: numbers
example:
  grid: |
    . 4 . . .
    . 5 7 4 5
    . . . . .
    . . . 3 .
    . 3 . . .
