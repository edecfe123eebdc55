title: Battleships
aliases: [battleship, bimaru]
credit: Invented by Jaime Poniachik and his fellow editors of Humor & Juegos (1982).
solution: ships
rules:
  - the ships are the whole fleet: Use the whole fleet.
  - no two ship cells meet at a corner: Ships lie across or down, and never touch, even at a corner.
  - a number outside counts the ship cells in its row or column
  - a given piece is as drawn
puzzlink:
  names: [battleship]
  body: totals, pieces and fleet
  harmless: cde
  flags:
    p: ships that are not straight
    t: ships that are not straight
penpa: [battleships, battleship]
example:
  grid: |
    ~ . . . . .
    . . . . . #
    . . . v . .
    . . . . . .
    . . . . . .
    . o . . . .
  outside:
    top: 2 1 0 3 1 3
    left: 1 3 2 1 0 3
  fleet: 3 2 2 1 1 1
