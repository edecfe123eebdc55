title: Futoshiki
aliases: [unequal]
credit: Attributed to Tamaki Seto (2001).
solution: numbers
rules:
  - each row and column holds every number once
  - a sign between two cells points at the smaller number
  - a given number says what its cell holds
puzzlink:
  names: [minarism]
  body: inequalities
example:
  grid: |
    . . . .
    . . . .
    . . . .
    . . . .
  between:
    less: R1C4-R1C3 R1C4-R2C4 R3C2-R2C2 R3C2-R3C1 R4C1-R3C1 R4C1-R4C2 R4C2-R3C2 R4C2-R4C3
