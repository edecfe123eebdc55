title: Geradeweg
solution: a loop
rules:
  - there is one loop
  - every clue is on the loop: The loop passes through every circle.
  - a number is the length of each segment that touches it
look: dashed lines, circled numbers
puzzlink:
  names: [geradeweg]
  body: numbers
  flags:
    f: the loop visits every cell
example:
  grid: |
    . . . . .
    . . . . .
    . 3 . . .
    4 . 1 2 .
    . . . . .
