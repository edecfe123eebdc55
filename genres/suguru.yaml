title: Suguru
aliases: [tectonic, capsules]
credit: Invented by Naoki Inaba.
solution: numbers up to their region's size
rules:
  - each region holds every number once
  - numbers that touch, even at a corner, are never equal
  - a given number says what its cell holds
puzzlink:
  names: [suguru]
  body: bare borders + numbers, no holes + no holes
example:
  grid: |
    . . 4 .
    . . . .
    1 . . 3
    . . . .
  regions: |
    A A A A
    B C C C
    B B C C
    B D D D
