title: Hidato
aliases: [hidoku]
credit: Invented by Gyora Benedek.
solution: numbers up to the count of cells in the white cells
rules:
  - the grid holds every number once: Each is used once.
  - consecutive numbers are in cells that touch, even at a corner
  - black cells are holes: Nothing is written in a black cell.
  - a given number says what its cell holds
look: [plain black cells]
example:
  grid: |
    7 . . .
    . 8 # .
    2 . 14 .
    . 3 15 .
