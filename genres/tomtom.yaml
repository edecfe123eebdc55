title: TomTom
aliases: [kenken, calcudoku, kendoku]
credit: Thomas Snyder's form of Tetsuya Miyamoto's KenKen (2004).
solution: numbers
rules:
  - each row and column holds every number once
  - a cage's clue is the result of its operation
  - a given number says what its cell holds
example:
  cages:
    - {clue: 2-, cells: R1C1 R2C1}
    - {clue: 3-, cells: R1C2 R2C2}
    - {clue: 5+, cells: R1C3 R1C4}
    - {clue: 24x, cells: R2C3 R3C3 R3C4 R4C3}
    - {clue: 1, cells: R2C4}
    - {clue: 3/, cells: R3C1 R3C2}
    - {clue: 6x, cells: R4C1 R4C2}
    - {clue: 4, cells: R4C4}
