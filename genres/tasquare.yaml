title: Tasquare
aliases: [tasukuea]
credit: First published by Nikoli.
solution: shading
rules:
  - each shaded group is a square
  - the unshaded cells form one connected area
  - clues are unshaded
  - a number counts all the cells of the shaded groups that share an edge with it:
      A number is the total area of the squares that share an edge with it.
  - each clue without a number has at least one shaded cell beside it:
      A clue without a number shares an edge with at least one square.
look: boxed numbers
puzzlink:
  names: [tasquare]
  body: numbers
example:
  grid: |
    . 1 . . .
    . . . . ?
    . . 6 . .
    4 . . . 1
    . . . . .
