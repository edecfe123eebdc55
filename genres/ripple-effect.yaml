title: Ripple Effect
aliases: [hakyuu, ripple]
credit: First published by Nikoli (1998).
solution: numbers up to their region's size
rules:
  - each region holds every number once
  - equal numbers in a row or column have at least that many cells between them
  - a given number says what its cell holds
puzzlink:
  names: [ripple, hakyukoka]
  body: bare borders + numbers, no holes + no holes
penpa: [ripple effect]
example:
  grid: |
    . . . . .
    . . 4 . .
    . . . . .
    . . . 5 .
    . . . . .
  regions: |
    A B B C C
    D D E C C
    D E E F F
    G E E H H
    G H H H I
