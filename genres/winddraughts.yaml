title: Winddraughts
credit: Invented by John Bulten.
solution: black and white shading
rules:
  - each white group has a centre
  - a white number is its group's centre; a white number counts the white cells that it sees, not counting itself:
      A number in a white group is its centre, and counts the group's other cells. A white group
      needs no clue.
  - an arrow points at its group's centre
  - all the arrows of a straight group point at the same centre
  - a black number counts the cells of its group:
      A number in a black group is that group's area. A black group may hold any count of numbers,
      or none.
  - given black cells are black: A cell that is given black stays black.
example:
  grid: |
    6 . . > .
    . > . . 6
    . . . . .
    . . . . .
    . 3 . . .
