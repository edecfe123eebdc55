title: Akari
aliases: [light-up]
credit: First published by Nikoli.
solution: lamps
clues: blocks
rules:
  - clues are empty: No lamp is on a black cell.
  - every white cell is lit
  - no lamp lights another
  - a number counts the lamps that share an edge with it
puzzlink:
  names: [akari, lightup, bijutsukan]
  body: blocks
example:
  grid: |
    . . . . #
    . . 3 # .
    . . . . .
    . # 3 . .
    # . . . .
