title: Kropki
solution: numbers
rules:
  - each row and column holds every number once
  - numbers with a white dot between them differ by 1
  - numbers with a black dot between them are in the ratio 1 to 2:
      A black dot joins a number and its double. The dot between 1 and 2 may have either colour.
  - numbers with no dot between them never differ by 1; numbers with no dot between them are never in the ratio 1 to 2:
      All possible dots are given.
  - a given number says what its cell holds
puzzlink:
  names: [kropki]
  body: dots on sides
example:
  grid: |
    . . . .
    . . . .
    . . . .
    . . . .
  between:
    black: R1C1-R2C1 R2C1-R2C2 R2C1-R3C1 R3C3-R3C4 R3C3-R4C3 R4C2-R4C3
    white: R1C3-R1C4 R1C4-R2C4 R2C2-R3C2 R2C3-R3C3 R2C4-R3C4 R3C2-R3C3 R3C2-R4C2 R4C1-R4C2
