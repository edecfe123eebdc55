title: Magnets
solution: pluses and minuses
rules:
  - each domino stays empty, or has a plus and a minus
  - no two pluses share an edge; no two minuses share an edge: Equal poles never share an edge.
  - a number above or left of the grid counts the pluses in its line
  - a number below or right of the grid counts the minuses in its line
  - given pluses are pluses; given minuses are minuses: Given poles stay as they are.
  - black cells are holes: Nothing is written in a black cell.
look: [plain black cells]
puzzlink:
  names: [magnets]
  body: magnets
  flags: {a: poles that face each other are equal}
example:
  regions: |
    A B C D
    A B C D
    E E F G
    H H F G
  outside:
    top: . 2 1 2
    bottom: . . . 2
    left: . 1 . .
    right: . . 2 1
