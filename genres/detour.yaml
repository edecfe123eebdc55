title: Detour
solution: a loop
rules:
  - there is one loop
  - the loop passes through every cell
  - a number counts the turns of the loop in its region
look: dashed lines
puzzlink:
  names: [detour]
  body: labelled rooms
example:
  grid: |
    . . . 4 3
    . . . . .
    . . . . .
    . 1 . . .
  regions: |
    A A A B C
    A B B B C
    A A B B C
    A D D D D
