title: Skyscrapers
aliases: [skyscraper]
credit: Invented by Masanori Natsuhara (1992).
solution: numbers
task: Fill the cells with buildings, of heights from 1 up to the width of the grid.
rules:
  - each row and column holds every number once
  - a number outside counts the buildings seen from its side:
      A number outside counts the buildings seen from there. Taller ones hide those behind them.
  - a given number says what its cell holds
puzzlink:
  names: [skyscrapers, skyscraper, building]
  body: four sides and numbers
example:
  grid: |
    . . . .
    . . . .
    . . . .
    . . 1 .
  outside:
    top: . 3 . .
    left: . . 4 .
    right: . 2 . .
